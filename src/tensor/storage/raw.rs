//! A pointer with a layout: what every tensor lends to the code that works on it.

use super::lent::Lent;
use super::mapping::{TypedLayout, ViewLayout};
use super::{Borrowed, Reference, Storage, StorageMut};
use crate::error::{Cause, Fault, require};
use crate::layout::IsLayout;
use crate::tensor::TensorBase;

/// An origin and a layout, with no lifetime and no claim on the elements.
pub struct Raw<T, L> {
    pub origin: *mut T,
    pub layout: L,
}

impl<T, L: Copy> Copy for Raw<T, L> {}

impl<T, L: Clone> Clone for Raw<T, L> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { origin: self.origin, layout: self.layout.clone() }
    }
}

impl<T, L: ViewLayout> Raw<T, L> {
    /// The address of the element at a plain offset.
    ///
    /// # Safety
    ///
    /// Each coordinate of the layout has an element in the origin's allocation, and `offset` is that of one of them.
    #[inline(always)]
    pub unsafe fn element(&self, offset: isize) -> *mut T {
        // SAFETY: the caller promises that the element is in the same allocation as the origin.
        unsafe { Lent { origin: self.origin, layout: &self.layout }.element(offset) }
    }

    /// # Safety
    ///
    /// The origin is not null, and each element may be borrowed as `R`, all at once.
    #[inline(always)]
    pub unsafe fn view<R: Reference<Elem = T>>(self) -> TensorBase<Borrowed<R>, L> {
        // SAFETY: the caller promises that the origin is not null.
        TensorBase { storage: unsafe { Borrowed::new(self.origin) }, layout: self.layout }
    }
}

impl<T, L: TypedLayout> Raw<T, L> {
    /// The same origin under `plain`.
    ///
    /// It refuses if `self` is empty and `plain` is not. Dropping the empty mode of a `(3, 0)`
    /// tensor would otherwise give three elements that do not exist.
    #[inline(always)]
    pub fn with<M: IsLayout>(self, plain: M) -> Result<Raw<T, L::With<M>>, Fault> {
        require(self.layout.count() != 0 || plain.size() == 0, Cause::Escapes.fault())?;
        Ok(Raw { origin: self.origin, layout: self.layout.with(plain) })
    }

    /// The part `plain`, starting at a plain `offset`. An empty part keeps the origin, since its
    /// offset may lead nowhere.
    #[inline(always)]
    pub fn part<M: IsLayout>(self, plain: M, offset: isize) -> Raw<T, L::Part<M>> {
        let (layout, shift) = self.layout.part(plain, if plain.size() == 0 { 0 } else { offset });
        Raw { origin: self.origin.wrapping_offset(shift), layout }
    }
}

impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The elements, to be read for as long as `S::Shared` lasts.
    #[inline(always)]
    pub(crate) fn raw(&self) -> Raw<S::Elem, L> {
        Raw { origin: self.as_ptr().cast_mut(), layout: self.layout.clone() }
    }

    /// The elements, to be written for as long as `self` stays borrowed.
    #[inline(always)]
    pub(crate) fn raw_mut(&mut self) -> Raw<S::Elem, L>
    where
        S: StorageMut,
    {
        Raw { origin: self.as_mut_ptr(), layout: self.layout.clone() }
    }
}

impl<R: Reference, L> TensorBase<Borrowed<R>, L> {
    /// The elements, each of which may be borrowed as `R`.
    #[inline(always)]
    pub(crate) fn into_raw(self) -> Raw<R::Elem, L> {
        Raw { origin: self.storage.ptr(), layout: self.layout }
    }
}
