//! Inputs on which other layout libraries have failed.

use crate::support::*;
use static_assertions::{assert_impl_all, assert_not_impl_any};
use strida::prelude::*;
use strida::typenum::{U0, U1};

#[test]
fn a_ragged_edge_is_clipped() {
    let mut data = [0; 12];
    let mut view = ViewMut::new(&mut data, layout!(10:1)).unwrap();
    assert_eq!(view.tiles(shape!(4)).map(|tile| tile.size()).collect::<Vec<_>>(), [4, 4, 2]);
    view.tiles_mut(shape!(4)).zip(1..).for_each(|(mut tile, k)| tile.fill(k));
    assert_eq!(data, [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 0, 0]);
}

#[test]
fn a_shape_tiles_by_mode_and_a_layout_tiles_the_whole() {
    let data = numbers(16);
    let view = View::new(&data, layout!((4, 4):(1, 4))).unwrap();
    assert_eq!(view.tile(shape!(2, 2), 0).to_vec(), [0, 1, 4, 5]);
    assert_eq!(view.tile(layout!((2, 2):(1, 2)), 0).to_vec(), [0, 1, 2, 3]);
}

#[test]
fn compositions_read_the_right_elements_or_refuse() {
    let (data, two, three) = (numbers(16), 2_usize, 3_usize);
    let view = View::new(&data, matrix_of([2, 3], [1, 2])).unwrap();
    assert_eq!(view.compose(layout!((two, three):(three, 1))).to_vec(), [0, 3, 1, 4, 2, 5]);
    assert_eq!(View::new(&data, matrix_of([2, 2], [2, 1])).unwrap().compose(Layout::new(2, 0_usize)).to_vec(), [0, 0]);
    assert!(View::new(&data, matrix_of([6, 2], [1, 7])).unwrap().try_compose(layout!((3, 2):(2, 3))).is_err());
    assert!(View::new(&data, layout!((3, 4):(5, 1))).unwrap().try_logical_divide(4).is_err());
}

#[test]
fn a_reshape_follows_its_order_and_not_memory() {
    let data = numbers(8);
    let view = View::new(&data, layout!((2, 2, 2):(1, 2, 4))).unwrap();
    assert!(view.try_reshape(8, RowMajor).is_err());
    assert_eq!(view.reshape_or_copy(8, RowMajor).unwrap().to_vec(), [0, 4, 2, 6, 1, 5, 3, 7]);
    assert_eq!(view.reshape(8, ColMajor).to_vec(), data);
}

#[test]
fn a_strided_view_reshapes_to_a_view() {
    let data = numbers(9);
    let view = View::new(&data, layout!(3:4)).unwrap();
    assert_eq!(view.reshape(shape!(3, 1), RowMajor).to_vec(), [0, 4, 8]);
    assert_eq!(view.reshape((3, 1), ColMajor).to_vec(), [0, 4, 8]);
}

#[test]
fn a_mode_of_size_1_hides_no_gap() {
    let data = numbers(6);
    let fixed = View::new(&data, layout!((2, 1, 2):(4, 2, 1))).unwrap();
    assert!(fixed.try_reshape(shape!(4,), RowMajor).is_err());
    let copy = fixed.reshape_or_copy(shape!(4,), RowMajor).unwrap();
    assert_eq!((copy.is_view(), copy.to_vec()), (false, vec![0, 1, 4, 5]));
    let loose = View::new(&data, cube_of([2, 1, 2], [4, 2, 1])).unwrap();
    assert!(loose.try_reshape(4, RowMajor).is_err());
    assert!(loose.group(shape!(0, 3)).try_collapse(RowMajor).is_err());
}

#[test]
fn a_mode_of_size_1_blocks_no_merge() {
    let data = numbers(29);
    let fixed = View::new(&data, layout!((4, 2, 1):(8, 4, 1))).unwrap();
    assert_eq!(fixed.reshape(shape!(8,), RowMajor).layout().to_string(), "(_8):(4)");
    assert_eq!(fixed.group(shape!(0, 3)).collapse(RowMajor).layout().to_string(), "(_8):(_4)");
    let loose = View::new(&data, cube_of([4, 2, 1], [8, 4, 1])).unwrap();
    assert_eq!(loose.group(shape!(0, 3)).collapse(RowMajor).layout().to_string(), "(8):(4)");
    assert!(loose.reshape_or_copy(8, RowMajor).unwrap().is_view());
}

#[test]
fn the_lowest_offset_is_element_0() {
    let (data, layout) = (numbers(12), layout!((2, 3, 2):(-1, 4, 2)));
    assert_eq!(
        error_of(View::new(&data[..11], layout)),
        "cannot view: the layout needs 12 elements, but the buffer has 11"
    );
    assert_eq!(View::new(&data, layout).unwrap()[(0, 0, 0)], 1);
    assert_eq!(HeapTensor::from_vec(data, layout).unwrap().to_vec(), positions(&[2, 3, 2], &[-1, 4, 2]));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_size_that_wraps_is_refused() {
    let (data, shape) = (numbers(5), (3, 7, 29, 36760123, 823996703));
    let view = View::new(&data, layout!(5:1)).unwrap();
    assert_eq!(
        error_of(view.try_reshape(shape, RowMajor)),
        "cannot reshape: the size or the span does not fit `isize`"
    );
    assert!(view.reshape_or_copy(shape, RowMajor).is_err());
}

assert_not_impl_any!(Layout![(2, 2):(1, 1)]: Writable);

#[test]
fn only_true_aliasing_is_refused() {
    let mut data = numbers(8);
    assert_eq!(
        error_of(ViewMut::new(&mut data, matrix_of([2, 2], [1, 1]))),
        "cannot view mutably: the layout gives two coordinates the same offset"
    );
    assert_eq!(ViewMut::new(&mut data, layout!((3, 2):(2, 3))).unwrap().to_vec(), [0, 2, 4, 3, 5, 7]);
    assert_eq!(ViewMut::new(&mut data, matrix_of([3, 2], [2, 3])).unwrap().to_vec(), [0, 2, 4, 3, 5, 7]);
}

assert_not_impl_any!(Layout![4:0]: TilerFor<&'static mut u8>);
assert_not_impl_any!(Layout![(2, 2):(1, 1)]: TilerFor<&'static mut u8>);

#[test]
fn a_lawful_operation_may_alias_only_a_shared_view() {
    let mut data = numbers(8);
    let mut view = ViewMut::new(&mut data, layout!(8:1)).unwrap();
    let (repeating, overlapping) = (Layout::new(4, 0_usize), Layout::new((2, 2), (1_usize, 1_usize)));
    assert!(view.view_mut().try_compose(repeating).is_err());
    assert!(view.view_mut().try_compose(overlapping).is_err());
    assert!(view.view_mut().try_compose((repeating,)).is_err());
    assert!(view.view_mut().try_logical_divide(repeating).is_err());
    assert!(view.try_tile_mut(repeating, 0).is_err());
    assert!(view.try_tiles_mut(repeating).is_err());
    assert_eq!(view.view().compose(layout!(4:0)).to_vec(), [0; 4]);
    assert_eq!(view.view().compose(overlapping).to_vec(), [0, 1, 1, 2]);
}

// No mode may be selected twice.
assert_not_impl_any!((U1, U1): Permutation);
assert_impl_all!((U1, U0): Permutation);

#[test]
fn an_empty_view_does_not_grow() {
    let view = View::<u8, _>::new(&[], layout!((0, 8):(0, 1))).unwrap();
    assert!(panic_of(|| view.filter_zeros()).contains("outside the view"));
    assert!(panic_of(|| filter_zeros(view)).contains("outside the view"));
    assert!(panic_of(|| view.mode::<1>()).contains("outside the view"));
    assert!(panic_of(|| take(view, shape!(1, 2))).contains("outside the view"));
    assert!(view.try_select(shape!(1,)).is_err());
    assert!(view.try_take(shape!(1, 2)).is_err());
    assert_eq!(view.mode::<0>().size(), 0);
    let owner = HeapTensor::<u8, _>::new(view.layout());
    assert!(panic_of(|| filter_zeros(owner)).contains("outside the view"));
}

#[test]
fn thirteen_leaves_flatten_to_the_same_elements() {
    let layout = row_major((shape!(2, 1, 1, 1, 1, 1, 3), shape!(1, 1, 1, 1, 2, 2)));
    let data = numbers(24);
    assert_eq!(View::new(&data, layout).unwrap().flatten().to_vec(), positions(&[2, 3, 2, 2], &[12, 4, 2, 1]));
}

#[test]
fn extents_that_typenum_has_no_name_for() {
    let data = vec![0_u8; 2073600];
    let view = View::new(&data, layout!((1080, 1920):(1920, 1))).unwrap();
    assert_eq!(view.size(), 2073600);
    assert!(std::ptr::eq(&view[(1079, 1919)], &data[2073599]));
}

assert_not_impl_any!(Layout![(64, 48):(48, 1)]: CopyFrom<Layout![(64, 56):(56, 1)]>);

#[test]
fn a_mismatched_copy_names_both_extents() {
    let src = HeapTensor::<u8, _>::new(row_major((64, 56)));
    assert_eq!(
        error_of(HeapTensor::new(row_major(shape!(64, 48))).try_copy_from(&src)),
        "cannot copy: a source extent of 56 does not match a destination extent of 48"
    );
}

#[test]
fn transposes_at_and_beside_a_power_of_two() {
    for n in [1023, 1024] {
        let data: Vec<_> = (0..251).collect::<Vec<u8>>().repeat(n * n / 251 + 1);
        let mut out = vec![0; n * n];
        ViewMut::new(&mut out, col_major((n, n))).unwrap().copy_from(View::new(&data, row_major((n, n))).unwrap());
        assert!((0..n * n).step_by(101).chain([n * n - 1]).all(|k| out[k] == data[k % n * n + k / n]));
    }
}
