//! The same memory as another type of element.

use super::runs::Vectorize;
use crate::algebra::{Downcast, Downcasted};
use crate::check::ConstExtent;
#[cfg(feature = "bytemuck")]
use crate::error::{Cause, Verb, require};
use crate::error::{Error, or_panic};
use crate::layout::IsLayout;
use crate::meta::{INTERNAL, Nat};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::TypedLayout;
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::{View, ViewMut};
use crate::tensor::storage::{Buffer, Owned};
use typenum::{Const, U};

macro_rules! casts {
    ($($View:ident),*) => {$(
        impl<'a, T, L: TypedLayout> $View<'a, T, L> {
            /// The view of each run of `N` neighbours as one array, under
            /// [`Layout::upcast`](crate::Layout::upcast).
            ///
            /// # Panics
            ///
            /// Unless one mode has stride 1 and a multiple of `N` as its extent, and the other
            /// strides are multiples of `N`.
            ///
            /// ```
            /// # use strida::prelude::*;
            /// let pixels = View::new(b"RGBrgb", layout!(6:1))?.upcast::<3>();
            /// assert_eq!(&pixels[1], b"rgb");
            /// # Ok::<(), Error>(())
            /// ```
            #[doc(alias = "recast")]
            #[inline(always)]
            #[track_caller]
            pub fn upcast<const N: usize>(self) -> $View<'a, [T; N], L::Output>
            where
                L: Vectorize<N>,
            {
                or_panic(self.try_upcast::<N>())
            }

            /// `upcast`, with an error in place of a panic.
            #[inline(always)]
            pub fn try_upcast<const N: usize>(self) -> Result<$View<'a, [T; N], L::Output>, Error>
            where
                L: Vectorize<N>,
            {
                let Raw { origin, layout } = self.into_raw();
                let layout = layout.in_runs(INTERNAL)?;
                // SAFETY: each array is `N` of the view's elements, and has their alignment. Arrays
                // overlap only where elements did.
                Ok(unsafe { Raw { origin: origin.cast(), layout }.view() })
            }
        }

        #[cfg(feature = "bytemuck")]
        impl<'a, T, L: IsLayout> $View<'a, T, L> {
            /// The view of each element as a `New` of the same size. It refuses memory that is not
            /// aligned for `New`, and another size fails the build. With `upcast` before it or
            /// `downcast` after it, the size can change too.
            /// Needs the feature `bytemuck`.
            ///
            /// ```
            /// # use strida::prelude::*;
            /// assert_eq!(View::new(&[1.0_f32], layout!(1:1))?.cast::<u32>()?[0], 0x3f80_0000);
            /// # Ok::<(), Error>(())
            /// ```
            #[cfg(feature = "bytemuck")]
            #[doc(alias = "recast")]
            #[inline(always)]
            pub fn cast<New: bytemuck::Pod>(self) -> Result<$View<'a, New, L>, Error>
            where
                T: bytemuck::Pod,
            {
                const { assert!(size_of::<T>() == size_of::<New>(), "cannot cast: the two element types differ in size") };
                let Raw { origin, layout } = self.into_raw();
                let origin = if layout.size() == 0 { core::ptr::dangling_mut() } else { origin.cast::<New>() };
                require(origin.is_aligned(), Cause::Misaligned.of(align_of::<New>(), 0)).map_err(|fault| fault.during(Verb::Cast))?;
                // SAFETY: both types accept any bytes, and strides of whole elements keep the
                // origin's alignment.
                Ok(unsafe { Raw { origin, layout }.view() })
            }
        }

        impl<'a, T, L: IsLayout, const N: usize> $View<'a, [T; N], L> {
            /// The view of the parts of each array, under
            /// [`Layout::downcast`](crate::Layout::downcast).
            ///
            /// # Panics
            ///
            /// If some strides are run-time, and none is 1.
            ///
            /// ```
            /// # use strida::prelude::*;
            /// assert_eq!(View::new(&[[1, 2], [3, 4]], layout!(2:1))?.downcast().to_vec(), [1, 2, 3, 4]);
            /// # Ok::<(), Error>(())
            /// ```
            #[inline(always)]
            #[track_caller]
            pub fn downcast(self) -> $View<'a, T, Downcasted<L, U<N>>>
            where
                Const<N>: ConstExtent,
                L: Downcast<U<N>>,
            {
                or_panic(self.try_downcast())
            }

            /// `downcast`, with an error in place of a panic.
            #[inline(always)]
            pub fn try_downcast(self) -> Result<$View<'a, T, Downcasted<L, U<N>>>, Error>
            where
                Const<N>: ConstExtent,
                L: Downcast<U<N>>,
            {
                let Raw { origin, layout } = self.into_raw();
                let layout = layout.try_downcast(U::<N>::NEW)?;
                // SAFETY: a downcast layout reaches each part of an array as often as the old layout
                // reached that array, and reaches nothing else.
                Ok(unsafe { Raw { origin: origin.cast(), layout }.view() })
            }
        }
    )*};
}

casts!(View, ViewMut);

/// The same on an owner, which lends a shared view.
impl<T, B: Buffer<Elem = T>, L: IsLayout> TensorBase<Owned<B>, L> {
    /// A shared view of each run of `N` neighbours as one array.
    #[inline(always)]
    #[track_caller]
    pub fn upcast<const N: usize>(&self) -> View<'_, [T; N], L::Output>
    where
        L: Vectorize<N>,
    {
        self.view().upcast::<N>()
    }

    /// `upcast`, with an error in place of a panic.
    #[inline(always)]
    pub fn try_upcast<const N: usize>(&self) -> Result<View<'_, [T; N], L::Output>, Error>
    where
        L: Vectorize<N>,
    {
        self.view().try_upcast::<N>()
    }

    /// A shared view of each element as a `New` of the same size.
    /// Needs the feature `bytemuck`.
    #[cfg(feature = "bytemuck")]
    #[inline(always)]
    pub fn cast<New: bytemuck::Pod>(&self) -> Result<View<'_, New, L>, Error>
    where
        T: bytemuck::Pod,
    {
        self.view().cast()
    }
}

impl<T, B: Buffer<Elem = [T; N]>, L: IsLayout, const N: usize> TensorBase<Owned<B>, L> {
    /// A shared view of the parts of each array.
    #[inline(always)]
    #[track_caller]
    pub fn downcast(&self) -> View<'_, T, Downcasted<L, U<N>>>
    where
        Const<N>: ConstExtent,
        L: Downcast<U<N>>,
    {
        self.view().downcast()
    }

    /// `downcast`, with an error in place of a panic.
    #[inline(always)]
    pub fn try_downcast(&self) -> Result<View<'_, T, Downcasted<L, U<N>>>, Error>
    where
        Const<N>: ConstExtent,
        L: Downcast<U<N>>,
    {
        self.view().try_downcast()
    }
}
