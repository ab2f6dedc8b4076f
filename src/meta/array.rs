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
        // SAFETY: by the trait's contract, `self` is `LEN` initialised elements.
        unsafe { slice::from_raw_parts((&raw const *self).cast(), Self::LEN) }
    }

    #[inline(always)]
    fn slice_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `slice`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut((&raw mut *self).cast(), Self::LEN) }
    }
}

// SAFETY: it is that array.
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

// SAFETY: it is 17 arrays of `T`, in order and with no padding.
unsafe impl<T: Copy, High: Array<T>, Low: Array<T>> Array<T> for Sixteens<High, Low> {
    const LEN: usize = 16 * High::LEN + Low::LEN;

    #[inline(always)]
    fn filled(value: T) -> Self {
        Self([High::filled(value); 16], Low::filled(value))
    }
}
