//! A tensor as a loop borrows it. Unlike a view, it does not clone the layout, which may be on the heap.

use super::mapping::ViewLayout;
use super::{Storage, StorageMut};
use crate::tensor::TensorBase;

/// An origin and a layout, with no claim on the elements.
pub struct Lent<'a, T, L> {
    pub origin: *mut T,
    pub layout: &'a L,
}

impl<T, L> Copy for Lent<'_, T, L> {}

impl<T, L> Clone for Lent<'_, T, L> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, L: ViewLayout> Lent<'_, T, L> {
    /// The address of the element at a plain offset.
    ///
    /// # Safety
    ///
    /// Each coordinate of the layout has an element in the origin's allocation, and `offset` is that of one of them.
    #[inline(always)]
    pub unsafe fn element(self, offset: isize) -> *mut T {
        // SAFETY: the caller promises that the element is in the same allocation as the origin.
        unsafe { self.origin.offset(self.layout.place(offset)) }
    }

    /// The same elements, with their type erased, under `leaves`.
    #[cfg(has_kernels)]
    #[inline(always)]
    pub fn operand(self, leaves: &[crate::flat::FlatLeaf]) -> crate::kernel::Operand<'_> {
        use crate::kernel::{Memory, Operand, Swizzle};
        let swizzle = self.layout.swizzle_and_base().map(|(numbers, base)| Swizzle::new(numbers, base));
        Operand { memory: Memory { origin: self.origin.cast(), size: size_of::<T>(), swizzle }, leaves }
    }
}

impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The elements, to be read for as long as `self` stays borrowed.
    #[inline(always)]
    pub(crate) fn lend(&self) -> Lent<'_, S::Elem, L> {
        Lent { origin: self.as_ptr().cast_mut(), layout: &self.layout }
    }

    /// The elements, to be written for as long as `self` stays borrowed.
    #[inline(always)]
    pub(crate) fn lend_mut(&mut self) -> Lent<'_, S::Elem, L>
    where
        S: StorageMut,
    {
        Lent { origin: self.as_mut_ptr(), layout: &self.layout }
    }
}
