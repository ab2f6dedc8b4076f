//! Copies between layouts.

use crate::support::*;
use strida::prelude::*;

/// Copies between the two layouts, and checks every element of the buffer, gaps included.
#[track_caller]
fn assert_copies<L: IsLayout + Writable + CopyFrom<M>, M: IsLayout>(to: L, from: M) {
    let src: Vec<_> = (1..=from.cosize() as u32).collect();
    let (mut dst, mut expected) = (vec![0; to.cosize()], vec![0; to.cosize()]);
    ViewMut::new(&mut dst, to).unwrap().copy_from(View::new(&src, from).unwrap());
    let lowest = |offsets: Vec<isize>| {
        let lowest = offsets.iter().copied().min().unwrap_or(0);
        offsets.into_iter().map(move |offset| (offset - lowest) as usize)
    };
    lowest(to.offsets().collect())
        .zip(lowest(from.offsets().collect()))
        .for_each(|(to, from)| expected[to] = src[from]);
    assert_eq!(dst, expected, "{to} from {from}");
}

#[test]
fn small_and_static() {
    assert_copies(layout!(((2, 2), 3):((1, 7), -2)), layout!((4, 3):(3, 1)));
    assert_copies(layout!(((2, 3),):((4, 1),)), layout!(((3, 2),):((2, 1),)));
    assert_copies(layout!((2, 3):(3, 1)), matrix_of([2, 3], [0, -1]));
}

#[test]
fn large_and_static() {
    assert_copies(layout!(((4, 8), 40):((8, 1), 33)), layout!((32, (8, 5)):(40, (5, 1))));
    assert_copies(layout!(((6, 10), 4):((40, 4), 1)), layout!(((10, 6), 4):((6, 1), 61)));
}

#[test]
fn random_nestings_with_and_without_a_common_refinement() {
    let mut random = Random(8);
    for _ in 0..200 {
        let (rows, columns) = ([6, 12, 16, 30, 35][random.below(5)], 1 + random.below(10));
        let [to, from] = [(); 2].map(|()| {
            let [a, b] = random.factors(rows);
            cube_of([a, b, columns], random.strides([a, b, columns])).group(shape!(0, 2))
        });
        assert_copies(to, from);
    }
}

#[test]
fn elements_too_wide_to_stage() {
    let src = [[[1_u64; 3], [2; 3]], [[3; 3], [4; 3]]];
    let mut dst = [[[0; 3]; 2]; 2];
    matrix_mut(&mut dst).copy_from(matrix(&src).select(shape!(1, 0)));
    assert_eq!(dst, [[[1; 3], [3; 3]], [[2; 3], [4; 3]]]);
}

#[test]
fn padding_fills_the_overhang_of_each_tile() {
    let data = numbers(35);
    let view = View::new(&data, row_major((5, 7))).unwrap();
    let (mut flat, mut nested) = (Tensor::new(row_major(shape!(4, 4))), Tensor::new(row_major(shape!((2, 2), 4))));
    for (k, tile) in view.tiles(shape!(4, 4)).enumerate() {
        let at = |index: usize| view.get((k % 2 * 4 + index % 4, k / 2 * 4 + index / 4)).copied().unwrap_or(99);
        flat.copy_padded(tile, 99);
        nested.copy_padded(tile, 99);
        assert_eq!(flat.to_vec(), (0..16).map(at).collect::<Vec<_>>());
        assert_eq!(nested, flat);
    }
    flat.copy_padded(view.narrow::<0>(..0).narrow::<1>(..2), 7);
    assert_eq!(flat.as_array(), &[7; 16]);
}

#[test]
fn padding_a_layout_with_a_mode_of_no_leaves() {
    let mut owner = HeapTensor::new(col_major(((), 4)));
    owner.copy_padded(View::new(&[1, 2, 3], col_major(((), 3))).unwrap(), 9);
    assert_eq!(owner.into_vec(), [1, 2, 3, 9]);
}

#[test]
fn padding_keeps_nested_coordinates() {
    let data = numbers(6);
    let view = View::new(&data, col_major(((3, 2),))).unwrap();
    let edge = view.tiles((shape!(2, 2),)).nth(1).unwrap();
    let mut tile = Tensor::new(col_major((shape!(2, 2),)));
    tile.copy_padded(edge, 99);
    assert_eq!(edge[((0, 1),)], 5);
    assert_eq!(tile.to_vec(), [2, 99, 5, 99]);
}

#[test]
fn each_try_twin_refuses_other_sizes_before_it_writes() {
    let (data, mut out) = ([1, 2, 3], [9, 9]);
    let (long, mut short) = (View::new(&data, col_major(3)).unwrap(), ViewMut::new(&mut out, col_major(2)).unwrap());
    let refusals = [
        short.try_copy_if(long, |_| true),
        short.try_copy_padded(long, 0),
        short.try_zip_with(long, |to, from| *to = *from),
        short.try_zip2_with(long, long, |to, from, _| *to = *from),
        short.try_axpby(1, long, 1),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap_err().to_string().ends_with("extent of 3 does not match a destination extent of 2"));
    }
    assert_eq!(out, [9, 9]);
}

#[test]
fn a_view_taken_by_value_gives_tiles_that_outlive_it() {
    fn last<'a>(view: ViewMut<'a, i32, Layout![5:1]>) -> ViewMut<'a, i32, Layout![usize:1]> {
        view.into_tiles(shape!(2)).last().unwrap().clipped()
    }
    let mut data = [0; 5];
    last(ViewMut::from_array(&mut data, layout!(5:1))).fill(1);
    assert_eq!(data, [0, 0, 0, 0, 1]);
}
