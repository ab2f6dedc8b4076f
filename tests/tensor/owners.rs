//! Tensors that own their elements, and raw pointers.

use crate::support::*;
use strida::prelude::*;

#[test]
fn an_inline_tensor_is_only_its_elements() {
    let mut tensor = Tensor::<u16, _>::new(layout!((2, 3):(-4, 1)));
    assert_eq!(size_of_val(&tensor), 7 * 2);
    tensor[(1, 0)] = 5;
    let clone = tensor.clone();
    tensor.clear();
    assert_eq!(clone.to_vec(), [0, 5, 0, 0, 0, 0]);
}

#[test]
fn tensor_like_is_compact_in_the_order_of_the_strides() {
    let data = numbers(256);
    assert_eq!(View::new(&data, layout!((4, 8):(32, 2))).unwrap().tensor_like().layout(), layout!((4, 8):(8, 1)));
    assert_eq!(View::new(&data, layout!((4, 8):(2, 32))).unwrap().tensor_like().layout(), layout!((4, 8):(1, 4)));
    let repeating = View::new(&data, layout!((4, 2):(0, -3))).unwrap();
    assert_eq!(repeating.to_tensor().layout(), layout!((4, 2):(2, 1)));
    assert_eq!(repeating.to_tensor(), repeating);
}

#[test]
fn a_heap_tensor_is_aligned_to_64_bytes() {
    #[derive(Clone, Default)]
    #[repr(align(256))]
    struct Wide(#[expect(dead_code)] u8);

    for len in 0..8 {
        let tensor = HeapTensor::<u8, _>::new(col_major(len));
        assert_eq!(
            [tensor.as_ptr(), tensor.clone().as_ptr(), tensor.to_heap().as_ptr()].map(|p| p.addr() % 64),
            [0; 3]
        );
        assert!(HeapTensor::<Wide, _>::new(col_major(len)).as_ptr().is_aligned());
    }
}

#[test]
fn a_vec_is_taken_over_and_handed_back() {
    let data = numbers(7);
    let start = data.as_ptr();
    let refusal = HeapTensor::from_vec(data, row_major((2, 4))).unwrap_err();
    assert_eq!(refusal.to_string(), "cannot store a tensor: the layout needs 8 elements, but the buffer has 7");
    let data = HeapTensor::from_vec(refusal.into_vec(), row_major((2, 3))).unwrap().into_vec();
    assert_eq!((data.as_ptr(), data), (start, numbers(7)));
}

#[test]
fn a_pointer_and_strides_make_the_same_view() {
    let mut owner = HeapTensor::from_vec(numbers(6), matrix_of([2, 3], [-3, 1])).unwrap();
    let (origin, layout) = (owner.as_mut_ptr(), owner.layout());
    let (down, across) = layout.stride();
    // SAFETY: these are the parts of `owner`, which is not used meanwhile.
    unsafe {
        assert_eq!(*origin.offset(down + 2 * across), 2);
        *ViewMut::from_raw_parts(origin, layout).get_unchecked_mut((1, 0)) = 9;
        assert_eq!(*View::from_raw_parts(origin, layout).get_unchecked(1), 9);
    }
    assert_eq!(owner.into_vec(), [9, 1, 2, 3, 4, 5]);
}
