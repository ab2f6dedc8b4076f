//! Runs of neighbours as aligned vectors, which one instruction loads or stores.

use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::meta::INTERNAL;
use crate::tensor::TypedLayout;
use crate::tensor::api::{Vectorize, View, ViewMut};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::{fmt, ptr};

/// `N` elements that fill 128 bits, aligned so that one instruction can move them. It dereferences
/// to their array.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Vector<T: Copy, const N: usize> {
    // Invariant: it holds a `[T; N]` of 16 bytes. As one integer it is copied by one load and one
    // store, where an array would be copied in halves.
    bits: MaybeUninit<u128>,
    elements: PhantomData<[T; N]>,
}

static_assertions::assert_eq_size!(Vector<f32, 4>, [f32; 4]);

impl<T: Copy, const N: usize> Deref for Vector<T, N> {
    type Target = [T; N];

    #[inline(always)]
    fn deref(&self) -> &[T; N] {
        // SAFETY: `bits` holds a `[T; N]`. That has 16 bytes, so it needs no more than the alignment of 16 here.
        unsafe { &*self.bits.as_ptr().cast() }
    }
}

impl<T: Copy, const N: usize> DerefMut for Vector<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; N] {
        // SAFETY: `bits` holds a `[T; N]`. That has 16 bytes, so it needs no more than the alignment of 16 here.
        unsafe { &mut *self.bits.as_mut_ptr().cast() }
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for Vector<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

/// The origin and the layout of the same memory, in vectors.
#[inline(always)]
fn vectorize<T: Copy, L: Vectorize<N>, const N: usize>(
    origin: *mut T,
    layout: L,
) -> Result<(*mut Vector<T, N>, L::Output), Error> {
    const { assert!(size_of::<[T; N]>() == 16, "cannot make vectors: the elements of one must fill 16 bytes") };
    let runs = layout.in_runs(INTERNAL)?;
    let origin = if layout.count() == 0 { ptr::dangling_mut() } else { origin.cast::<Vector<T, N>>() };
    require(origin.is_aligned(), Cause::Misaligned.of(16, 0)).map_err(|fault| fault.during(Verb::Upcast))?;
    Ok((origin, runs))
}

macro_rules! vectors {
    ($($View:ident),*) => {$(
        impl<'a, T: Copy, L: TypedLayout> $View<'a, T, L> {
            /// The view of each run of `N` neighbours as one [`Vector`]. Unlike those
            /// of `upcast`, its elements move in one 128-bit instruction each.
            ///
            /// The build fails unless `N` elements fill 16 bytes.
            ///
            /// # Panics
            ///
            /// Unless the view is made of whole runs, each aligned to 16 bytes.
            #[inline(always)]
            #[track_caller]
            pub fn vectors<const N: usize>(self) -> $View<'a, Vector<T, N>, L::Output>
            where
                L: Vectorize<N>,
            {
                or_panic(self.try_vectors::<N>())
            }

            /// `vectors`, with an error in place of a panic.
            #[inline(always)]
            pub fn try_vectors<const N: usize>(self) -> Result<$View<'a, Vector<T, N>, L::Output>, Error>
            where
                L: Vectorize<N>,
            {
                let raw = self.into_raw();
                let (origin, layout) = vectorize::<T, L, N>(raw.origin, raw.layout)?;
                // SAFETY: each vector is `N` of the view's elements with no padding, and whole
                // vectors from an aligned origin are aligned. They overlap only where elements did.
                Ok(unsafe { $View::from_raw_parts(origin, layout) })
            }
        }
    )*};
}

vectors!(View, ViewMut);
