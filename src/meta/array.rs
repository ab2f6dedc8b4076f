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

/// The array of a length `2·half + odd`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Halves<Half, Odd>(Half, Half, Odd);

// SAFETY: `repr(C)` puts the three arrays in order. Each has the alignment of `T` and a size
// that is a multiple of it, so there is no padding.
unsafe impl<T: Copy, Half: Array<T>, Odd: Array<T>> Array<T> for Halves<Half, Odd> {
    const LEN: usize = 2 * Half::LEN + Odd::LEN;

    #[inline(always)]
    fn filled(value: T) -> Self {
        let half = Half::filled(value);
        Self(half, half, Odd::filled(value))
    }
}
