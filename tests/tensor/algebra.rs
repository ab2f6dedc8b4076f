//! The layout operations as methods: each reads the elements that its layout names.

use crate::support::*;
use strida::prelude::*;

/// Checks each call on an owner, a view and a mutable view against the same call on the layout.
macro_rules! same_as_the_layout {
    ($layout:expr; $($method:ident($($argument:expr)?)),* $(,)?) => {{
        let layout = $layout;
        let mut owner = HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap();
        $(
            let derived = layout.$method($($argument)?);
            let expected: Vec<_> = derived.offsets().map(|offset| offset as usize).collect();
            assert_eq!(owner.$method($($argument)?).layout(), derived);
            assert_eq!(owner.$method($($argument)?).to_vec(), expected);
            assert_eq!(owner.view().$method($($argument)?).to_vec(), expected);
            assert_eq!(owner.view_mut().$method($($argument)?).iter_mut().map(|x| *x).collect::<Vec<_>>(), expected);
        )*
    }};
}

#[test]
fn regrouping() {
    same_as_the_layout!(layout!((2, (2, 3), 2):(1, (2, 8), 4));
        select(shape!(2, 0)), group(shape!(1, 3)), take(shape!(1, 3)), flatten(), coalesce(), filter_zeros());
}

#[test]
fn composing_and_dividing() {
    same_as_the_layout!(layout!((4, 6):(7, 1));
        compose(layout!((2, 3):(2, 4))), compose((layout!(2:2), shape!(3))), logical_divide(shape!(2, 3)),
        zipped_divide(shape!(2, 3)), tiled_divide(shape!(2, 3)), flat_divide(shape!(2, 3)));
}

#[test]
fn slices_read_and_write() {
    let mut owner = HeapTensor::from_vec(numbers(12), layout!((2, (2, 3)):(1, (-2, 4)))).unwrap();
    assert_eq!(owner.slice((1, (.., 2))).to_vec(), [11, 9]);
    assert_eq!(owner.view().slice((.., 3)).to_vec(), [4, 5]);
    assert_eq!(owner.mode::<0>().to_vec(), [2, 3]);
    owner.slice_mut((0, ..)).fill(0);
    assert_eq!(owner.into_vec(), [0, 1, 0, 3, 0, 5, 0, 7, 0, 9, 0, 11]);
}

#[test]
fn partitions_share_out_every_element() {
    let mut random = Random(1);
    for _ in 0..40 {
        let ([rows, columns], [down, across]) = (random.extents(3), random.extents(3));
        let extents = [rows * down, columns * across];
        let layout = matrix_of(extents, random.strides(extents));
        let mut owner = HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap();
        let (threads, all) = (row_major((rows, columns)), owner.to_vec());
        for id in 0..rows * columns {
            let at = |k| all[id / columns + k % down * rows + (id % columns + k / down * columns) * extents[0]];
            let expected: Vec<_> = (0..down * across).map(at).collect();
            assert_eq!(owner.partition(threads, id).to_vec(), expected, "{layout} by {threads}");
            owner.partition_mut(threads, id).fill(usize::MAX);
        }
        assert!(owner.iter().all(|&x| x == usize::MAX));
        assert!(owner.try_partition(threads, rows * columns).is_err());
    }
}

#[test]
fn nested_threads_partition_statically() {
    let data = numbers(32);
    let share = View::new(&data, col_major(shape!(8, 4))).unwrap().partition(layout!(((2, 2), 2):((1, 4), 2)), 6);
    assert_eq!(share.layout(), layout!((2, 2):(4, 16)));
    assert_eq!(share.to_vec(), [10, 14, 26, 30]);
}

#[test]
fn an_owner_lends_a_swizzled_view() {
    let tensor = HeapTensor::from_vec(vec![0, 1, 2, 3], row_major(shape!(2, 2))).unwrap();
    assert_eq!(tensor.swizzled(swizzle!(1, 0, 1)).unwrap().to_vec(), [0, 3, 1, 2]);
}
