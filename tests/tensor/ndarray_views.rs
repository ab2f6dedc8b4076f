//! Conversions to and from ndarray.

use crate::support::*;
use ndarray::{Array3, ArrayView1, ArrayView2, ArrayView3, ArrayViewD, ArrayViewMut2, ArrayViewMut3, array, s};
use strida::prelude::*;

#[test]
fn both_ways_without_copying() {
    let mut random = Random(14);
    for _ in 0..100 {
        let extents = [(); 3].map(|()| random.below(5));
        let layout = cube_of(extents, random.strides(extents));
        let mut owner = HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap();
        let array = ArrayView3::from(owner.view());
        assert_eq!((array.dim(), array.as_ptr()), (owner.shape(), owner.as_ptr()));
        assert!(array.indexed_iter().all(|(coord, x)| std::ptr::eq(x, &owner[coord])));
        assert_eq!(View::<_, Cube>::from(array), owner);
        assert_eq!(View::<_, DynLayout>::from(array.into_dyn()), owner);
        assert_eq!(ArrayViewD::from(owner.group(shape!(0, 2))), array.into_dyn());

        let expected = owner.map(|x| 2 * (x + 1));
        let mut array = ArrayViewMut3::from(owner.view_mut());
        array += 1;
        ViewMut::<_, Cube>::from(array).map_in_place(|x| *x *= 2);
        assert_eq!(owner, expected);
    }
}

#[test]
fn a_slice_with_negative_steps() {
    let array = Array3::from_shape_vec((2, 3, 4), numbers(24)).unwrap();
    let view: View<'_, _, Matrix> = array.slice(s![1, ..;-2, 1..;2]).into();
    assert_eq!(view.to_vec(), [21, 13, 23, 15]);
    assert_eq!(ArrayView1::from(view.mode::<0>()), array![21, 13]);
}

#[test]
fn shared_views_may_overlap() {
    let view = |extents, strides| View::new(&[1, 2, 3], matrix_of(extents, strides)).unwrap();
    assert_eq!(ArrayView2::from(view([2, 3], [0, -1])), array![[3, 2, 1], [3, 2, 1]]);
    assert_eq!(ArrayView2::from(view([2, 2], [1, 1])), array![[1, 2], [2, 3]]);
    assert_eq!(View::<_, Matrix>::from(array![1, 2].broadcast((2, 2)).unwrap()).to_vec(), [1, 1, 2, 2]);
}

#[test]
fn only_shared_views_may_interleave() {
    let mut owner = HeapTensor::from_vec(numbers(8), layout!((3, 2):(2, 3))).unwrap();
    assert_eq!(ArrayView2::from(owner.view()), array![[0, 3], [2, 5], [4, 7]]);
    assert_eq!(
        panic_of(|| ArrayViewMut2::from(owner.view_mut())),
        "cannot convert to a mutable array: the modes of (_3,_2):(_2,_3) interleave"
    );
}

#[test]
fn an_axis_that_takes_no_step_may_have_any_stride() {
    use ndarray::ShapeBuilder;

    let data = [1, 2, 3];
    for rows in [0, 1] {
        let (shape, expected) = ((rows, 3).strides((isize::MIN as usize, 1)), data[..3 * rows].to_vec());
        let array = ArrayView2::from_shape(shape, &data).unwrap();
        assert_eq!(View::<_, Matrix>::from(array).to_vec(), expected);
        assert_eq!(View::<_, DynLayout>::from(array.into_dyn()).to_vec(), expected);
    }
}
