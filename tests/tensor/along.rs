//! Sub-views, lanes, reductions along a mode and swaps, against plain indexing.

use crate::support::*;
use strida::prelude::*;

fn cubes() -> impl Iterator<Item = ([usize; 3], Cube)> {
    let mut random = Random(18);
    (0..40).map(move |_| {
        let extents = [(); 3].map(|()| random.below(5));
        (extents, cube_of(extents, random.strides(extents)))
    })
}

#[test]
fn sub_views_and_lanes_are_slices() {
    for ([l, m, n], layout) in cubes() {
        let data = numbers(layout.cosize());
        let (view, any) = (View::new(&data, layout).unwrap(), View::new(&data, DynLayout::from(layout)).unwrap());
        let planes: Vec<_> = (0..m).map(|j| view.slice((.., j, ..))).collect();
        assert!(view.along(shape!(1)).eq(planes.clone()) && any.along(1).eq(planes.clone()));
        assert!(view.along(shape!(1)).rev().eq(planes.iter().copied().rev()));
        assert!(any.along(1).step_by(2).eq(planes.iter().copied().step_by(2)));

        let lanes: Vec<_> = (0..l * n).map(|k| view.slice((k % l, .., k / l))).collect();
        assert!(view.lanes(shape!(1)).eq(lanes.clone()) && any.lanes(1).eq(lanes.clone()));
        assert_eq!((any.lanes(2).len(), view.along(shape!(0)).len()), (l * m, l));

        let sums = view.reduce_along(shape!(1), 0, |x| x as u64, |a, b| a + b);
        assert_eq!(sums.shape(), (l, n));
        assert!(sums.iter().copied().eq(lanes.iter().map(|lane| lane.sum() as u64)));
        assert_eq!(any.reduce_along(1, 0, |x| x as u64, |a, b| a + b).into_vec(), sums.into_vec());
    }
}

#[test]
fn each_element_is_in_one_mutable_part() {
    for ([l, m, _], layout) in cubes() {
        let mut cube = HeapTensor::<usize, _>::new(layout);
        let mut planes = cube.along_mut(shape!(2));
        let last = planes.next_back();
        planes.chain(last).enumerate().for_each(|(k, mut plane)| plane.fill(k * l * m));
        for (k, mut lane) in cube.lanes_mut(shape!(2)).collect::<Vec<_>>().into_iter().enumerate() {
            lane.map_in_place(|x| *x += k);
        }
        assert_eq!(cube.to_vec(), numbers(cube.size()));
    }
}

#[test]
fn nested_swizzled_and_bare_modes() {
    let data = numbers(64);
    let tile = View::new(&data, row_major(shape!(8, (2, 4)))).unwrap().swizzled(swizzle!(3, 0, 3)).unwrap();
    assert!(tile.along(shape!(1)).eq((0..8).map(|j| tile.slice((.., j)))));
    assert!(tile.lanes(shape!(1)).eq((0..8).map(|i| tile.slice((i, ..)))));
    assert_eq!(tile.reduce_along(shape!(1), 0, |x| x, usize::max).into_vec(), [7, 15, 23, 31, 39, 47, 55, 63]);

    let line = View::new(&data, layout!(3:2)).unwrap();
    assert!(line.along(shape!(0)).map(|point| point[()]).eq([0, 2, 4]));
    assert_eq!(line.reduce_along(shape!(0), 0, |x| x, |a, b| a + b).into_vec(), [6]);
}

#[test]
fn a_missing_mode_is_refused() {
    let mut any = HeapTensor::<u8, _>::new(DynLayout::row_major([2, 3]));
    assert_eq!(error_of(any.try_along(2)), "cannot select: mode 2 is out of range for rank 2");
    assert_eq!(error_of(any.try_lanes_mut(7)), "cannot select: mode 7 is out of range for rank 2");
    assert_eq!(
        error_of(any.try_reduce_along(2, 0, |x| x, u8::max)),
        "cannot reduce: mode 2 is out of range for rank 2"
    );
}

#[test]
fn c_order_keeps_each_coordinate() {
    for ([l, m, n], layout) in cubes() {
        let data = numbers(layout.cosize());
        let view = View::new(&data, layout).unwrap().group(shape!(1, 3));
        let expected: Vec<_> = (0..l * m * n).map(|k| view[(k / (m * n), k % (m * n))]).collect();
        assert_eq!(view.to_c_order(), view);
        assert_eq!(view.to_c_order().into_vec(), expected);
        let any = view.relayout(DynLayout::clone).unwrap();
        assert_eq!(any.map_to_c_order(|x| x as u16).into_vec(), expected.iter().map(|&x| x as u16).collect::<Vec<_>>());
        assert!(
            view.map(usize::to_string).to_c_order().into_vec().into_iter().eq(expected.iter().map(usize::to_string))
        );
    }
}

#[test]
fn a_swap_exchanges_elements_and_leaves_the_gaps() {
    let mut random = Random(19);
    for most in [1, 3, 9, 20, 40, 70, 70, 70] {
        let extents = random.extents(most);
        let [a, b] = [(); 2].map(|()| cube_of(extents, random.strides(extents)));
        let old = [a, b].map(|layout| (0..layout.cosize()).map(|_| random.below(1 << 30) as u32).collect::<Vec<_>>());
        let ([mut ours, mut theirs], mut expected) = (old.clone(), old);
        for index in 0..a.size() {
            let [x, y] = &mut expected;
            std::mem::swap(&mut x[a.index(index)], &mut y[b.index(index)]);
        }
        ViewMut::new(&mut ours, a).unwrap().swap_with(ViewMut::new(&mut theirs, b).unwrap());
        assert!([ours, theirs] == expected, "{a} with {b}");
    }
}

#[test]
fn a_swap_moves_owned_values_and_refuses_other_sizes() {
    let data = numbers(40 * 50);
    let named = |layout| View::new(&data, layout).unwrap().map(usize::to_string);
    let (rows, columns) = (matrix_of([40, 50], [50, 1]), matrix_of([40, 50], [1, 40]));
    let (mut a, mut b) = (named(rows), named(columns));
    a.swap_with(b.view_mut());
    assert!(a.try_swap_with(b.slice_mut((1.., ..))).is_err());
    assert!(a == named(columns) && b == named(rows));
}

#[test]
fn a_swap_of_empty_elements_touches_no_memory() {
    let (mut ours, mut theirs) = ([(); 2000], [(); 2000]);
    let mut rows = ViewMut::new(&mut ours, matrix_of([40, 50], [50, 1])).unwrap();
    assert!(rows.try_swap_with(ViewMut::new(&mut theirs, matrix_of([40, 50], [1, 40])).unwrap()).is_ok());
}

#[test]
fn each_mode_is_reduced_into_numpys_order() {
    let data: Vec<u64> = (0..81).map(|k| k * k).collect();
    for code in 0..256_usize {
        let extents: [usize; 4] = std::array::from_fn(|k| code >> (2 * k) & 3);
        let view = View::new(&data, DynLayout::col_major(extents)).unwrap();
        for mode in 0..4 {
            let others = || (0..4).filter(move |&k| k != mode);
            let mut expected = vec![0; others().map(|k| extents[k]).product()];
            for (index, element) in data.iter().enumerate().take(view.size()) {
                let coordinate = |k: usize| index / extents[..k].iter().product::<usize>() % extents[k];
                expected[others().fold(0, |place, k| place * extents[k] + coordinate(k))] += element;
            }
            assert_eq!(view.reduce_along(mode, 0, |x| x, |a, b| a + b).into_vec(), expected, "{extents:?}, {mode}");
        }
    }
}
