//! einops' patterns, applied to views, owners and layouts.

use crate::error::{Cause, Error, Verb, require};
use crate::layout::{HasNode, Layout, LayoutOf};
use crate::meta::{Call, DeepStatus, NotRefused, Status, verb};
use crate::pattern::typed::{Left, Right, Sides};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainNode, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};
#[cfg(feature = "alloc")]
use crate::{dynamic::DynLayout, pattern::text::MOST};

/// A layout that the pattern `P` applies to. Generic code needs no bound for it, since it could
/// not name the pattern: there, a static refusal waits until the program is built.
pub trait Rearrange<P>: ViewLayout {
    type Output: ViewLayout;
    type Status: Status;

    /// The coordinates of the result map one to one to those of `self`, and keep their offsets.
    fn rearranged(&self, pattern: P) -> Result<Self::Output, Error>;
}

impl<L: TypedLayout, A: Left, B: Right> Rearrange<Sides<A, B>> for L {
    type Output = L::With<LayoutOf<Call<Sides<A, B>, PlainNode<L>>>>;
    type Status = DeepStatus<Sides<A, B>, PlainNode<L>>;

    #[inline(always)]
    fn rearranged(&self, pattern: Sides<A, B>) -> Result<Self::Output, Error> {
        let plain = pattern.apply(self.unswizzled().node()).and_then(|plain| {
            // The macro has checked that no name is left out, but the functions that it calls are public.
            require(plain.count() == self.count(), Cause::Escapes.fault()).map(|()| plain)
        });
        plain.map(|plain| self.with(plain)).map_err(|fault| fault.during(Verb::Rearrange))
    }
}

#[cfg(feature = "alloc")]
impl<A: Left, B: Right> Rearrange<Sides<A, B>> for DynLayout {
    type Output = Self;
    type Status = crate::meta::Fine;

    fn rearranged(&self, pattern: Sides<A, B>) -> Result<Self, Error> {
        let mut sizes = [None; MOST];
        pattern.left.sizes(&mut sizes);
        self.rearranged(pattern.text, |_| Ok(sizes))
    }
}

#[doc(hidden)]
impl<R: Reference, L> TensorBase<Borrowed<R>, L> {
    /// What `rearrange!` calls.
    #[inline(always)]
    pub fn __rearranged<P>(self, pattern: P) -> Result<TensorBase<Borrowed<R>, L::Output>, Error>
    where
        L: Rearrange<P, Status: NotRefused<verb::Rearrange>>,
    {
        let Raw { origin, layout } = self.into_raw();
        // SAFETY: the coordinates of the result map one to one to those of `self`, and keep their elements.
        layout.rearranged(pattern).map(|layout| unsafe { Raw { origin, layout }.view() })
    }
}

#[doc(hidden)]
impl<B: Buffer, L> TensorBase<Owned<B>, L> {
    /// What `rearrange!` calls.
    #[inline(always)]
    pub fn __rearranged<P>(&self, pattern: P) -> Result<View<'_, B::Elem, L::Output>, Error>
    where
        L: Rearrange<P, Status: NotRefused<verb::Rearrange>>,
    {
        self.view().__rearranged(pattern)
    }
}

macro_rules! on_layout {
    ([$($generics:tt)*] $Layout:ty) => {
        #[doc(hidden)]
        impl<$($generics)*> $Layout {
            /// What `rearrange!` calls.
            #[inline(always)]
            pub fn __rearranged<P>(&self, pattern: P) -> Result<<Self as Rearrange<P>>::Output, Error>
            where
                Self: Rearrange<P, Status: NotRefused<verb::Rearrange>>,
            {
                Rearrange::rearranged(self, pattern)
            }
        }
    };
}

on_layout!([S, D] Layout<S, D>);
#[cfg(feature = "alloc")]
on_layout!([] DynLayout);
