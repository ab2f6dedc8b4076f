//! Runs of neighbours as aligned vectors, which one instruction loads or stores.

use crate::algebra::{Upcast, Upcasted};
use crate::check::ConstExtent;
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::flat;
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{Array, Extent, INTERNAL, Int, Internal, Nat, Node, Shape, Stride};
use crate::swizzle::{Swizzle, Swizzled};
use crate::tensor::TypedLayout;
use crate::tensor::api::{View, ViewMut};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut, Sub};
use core::{fmt, ptr};
use typenum::{Const, Diff, Log2, Logarithm2, U};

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
        // SAFETY: the invariant. No type is aligned to more than its size, unless that is 0.
        unsafe { &*self.bits.as_ptr().cast() }
    }
}

impl<T: Copy, const N: usize> DerefMut for Vector<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; N] {
        // SAFETY: as in `deref`.
        unsafe { &mut *self.bits.as_mut_ptr().cast() }
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for Vector<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

/// The bound of [`vectors`](View::vectors): a layout that can count in runs of `N`.
///
/// A swizzled one can if its swizzle leaves the lowest `log2(N)` bits alone.
pub trait Vectorize<const N: usize>: TypedLayout {
    /// The layout of the runs.
    type Output: TypedLayout;

    /// No other crate can name the last argument, which seals the trait.
    #[doc(hidden)]
    fn in_runs(self, _: Internal) -> Result<Self::Output, Error>;
}

type Runs<L, const N: usize> = NodeOf<Upcasted<L, U<N>>>;

/// [`Layout::upcast`] of a layout that is made of whole runs: one leaf of stride 1 holds them, and
/// each other steps from run to run. Its one plain loop unrolls, so a kernel keeps no scratch.
#[inline(always)]
fn whole_runs<Out: Node, const N: usize>(layout: impl IsLayout) -> Result<LayoutOf<Out>, Error> {
    let (modes, mut slots) = (layout.node().leaves(), Out::blank().leaves());
    let (mut whole, mut holders) = (true, 0);
    for (mode, slot) in modes.slice().iter().zip(slots.slice_mut()) {
        let (extent, stride) = if mode.extent <= 1 || mode.step().is_multiple_of(N) {
            (mode.extent, mode.stride / N as isize)
        } else {
            holders += 1;
            whole &= mode.stride == 1 && mode.extent.is_multiple_of(N);
            (mode.extent / N, 1)
        };
        whole &= flat::holds(*slot, extent, stride);
        (slot.extent, slot.stride) = (extent, stride);
    }
    require(whole && (holders == 1 || N == 1 || layout.size() == 0), Cause::PartialGroups.of(N, 0))
        .map_err(|fault| fault.during(Verb::Upcast))?;
    Ok(Layout::from_leaves(slots.slice()))
}

impl<S: Shape, D: Stride, const N: usize> Vectorize<N> for Layout<S, D>
where
    Const<N>: ConstExtent,
    Self: Upcast<U<N>>,
{
    type Output = LayoutOf<Runs<Self, N>>;

    #[inline(always)]
    fn in_runs(self, _: Internal) -> Result<<Self as Vectorize<N>>::Output, Error> {
        whole_runs::<Runs<Self, N>, N>(self)
    }
}

impl<B: Nat, M, S: Int, L: IsLayout, Base: Extent, const N: usize> Vectorize<N> for Swizzled<Swizzle<B, M, S>, L, Base>
where
    Const<N>: ConstExtent,
    U<N>: Logarithm2,
    M: Nat + Sub<Log2<U<N>>, Output: Nat>,
    L: Upcast<U<N>>,
{
    type Output = Swizzled<Swizzle<B, Diff<M, Log2<U<N>>>, S>, LayoutOf<Runs<L, N>>, usize>;

    #[inline(always)]
    fn in_runs(self, _: Internal) -> Result<Self::Output, Error> {
        let base = self.base().get();
        require(base.is_multiple_of(N), Cause::PartialGroups.of(N, 0)).map_err(|fault| fault.during(Verb::Upcast))?;
        Ok(Swizzled::new(base / N, whole_runs::<Runs<L, N>, N>(self.plain())?))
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
            /// The view of each run of `N` neighbours as one [`Vector`]. Unlike `upcast`, it
            /// works under a swizzle, and its elements move in one 128-bit instruction each.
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
