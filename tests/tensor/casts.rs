//! Reinterpreting the element type.

use crate::support::*;
use strida::prelude::*;

#[test]
fn the_same_size() {
    let mut owner = HeapTensor::from_vec(vec![1.0_f32, 2.0, 3.0], layout!(2:-2)).unwrap();
    assert_eq!(owner.cast::<u32>().unwrap().to_vec(), [3.0_f32.to_bits(), 1.0_f32.to_bits()]);
    owner.view_mut().cast::<u32>().unwrap().map_in_place(|bits| *bits |= 1 << 31);
    assert_eq!(owner.into_vec(), [-1.0, 2.0, -3.0]);
}

#[test]
fn wider_and_narrower() {
    let mut bytes = HeapTensor::<u8, _>::new(row_major(shape!(2, 8)));
    bytes.view_mut().upcast::<4>().cast::<u32>().unwrap()[(1, 1)] = u32::from_ne_bytes([1, 2, 3, 4]);
    assert_eq!(bytes.slice((1, ..)).to_vec(), [0, 0, 0, 0, 1, 2, 3, 4]);
    let words = View::new(&[0x0101_u16, 0x0202], layout!(2:1)).unwrap();
    assert_eq!(words.cast::<[u8; 2]>().unwrap().downcast().to_vec(), [1, 1, 2, 2]);
}

#[test]
fn only_an_empty_view_may_be_misaligned() {
    let bytes = HeapTensor::<u8, _>::new(layout!(16:1));
    let cast = |len: usize| bytes.narrow::<0>(1..).narrow::<0>(..len).upcast::<4>().cast::<u32>();
    assert_eq!(error_of(cast(8)), "cannot cast: the elements are not aligned to 4 bytes");
    assert_eq!(cast(0).unwrap().as_slice(), Some(&[][..]));
}
