//! Scratch arrays whose length is any [`Nat`](super::Nat).
//!
//! `GenericArray` needs a bound on its length, which a total operation cannot have.

use core::slice;

/// An array of `T`.
///
/// # Safety
///
/// `Self` is laid out as `[T; LEN]`.
pub unsafe trait Array<T: Copy>: Copy {
    const LEN: usize;

    fn filled(value: T) -> Self;

    #[inline(always)]
    fn slice(&self) -> &[T] {
        // SAFETY: `Self` is laid out as `[T; LEN]`, so `self` points to `LEN` aligned, initialised elements.
        unsafe { slice::from_raw_parts((&raw const *self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn slice_mut(&mut self) -> &mut [T] {
        // SAFETY: `Self` is laid out as `[T; LEN]`, and `&mut self` borrows all of those elements exclusively.
        unsafe { slice::from_raw_parts_mut((&raw mut *self).cast(), Self::LEN) }
    }
}

// SAFETY: `Self` is `[T; N]`, and `LEN` is `N`.
unsafe impl<T: Copy, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }
}

/// The array of a length `16·high + low`. `repr(C)` puts the arrays in order. Each has the alignment
/// of an element and a size that is a multiple of it, so there is no padding.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sixteens<High, Low>([High; 16], Low);

// SAFETY: `High` and `Low` are laid out as arrays of `T`, and `repr(C)` puts 16 of `High` and then `Low`
// in order with no padding, which makes `LEN` elements.
unsafe impl<T: Copy, High: Array<T>, Low: Array<T>> Array<T> for Sixteens<High, Low> {
    const LEN: usize = 16 * High::LEN + Low::LEN;

    #[inline(always)]
    fn filled(value: T) -> Self {
        Self([High::filled(value); 16], Low::filled(value))
    }
}
