//! Where a tensor's elements live, what lays them out, and how one of them is reached.

// The reference lists methods in the order of these modules.
pub mod view;

#[cfg(feature = "alloc")]
pub mod heap;
pub mod inline;

pub mod access;
pub mod array;
pub mod slices;

#[cfg(feature = "alloc")]
pub mod aligned;
#[cfg(feature = "alloc")]
mod dynamic;
#[cfg(all(feature = "std", target_os = "linux", not(miri)))]
mod huge_pages;
pub mod lent;
pub mod mapping;
pub mod primitive;
pub mod raw;
pub mod rows;
pub mod sizes;

use crate::meta::{Bool, False, Sealed, True};
use core::marker::PhantomData;
use core::ptr::NonNull;

/// `&'a T` or `&'a mut T`: how a view holds each of its elements.
pub trait Reference {
    type Elem;
    type Exclusive: Bool;

    /// # Safety
    ///
    /// `element` may be borrowed in this way, for this reference's lifetime.
    unsafe fn from_ptr(element: *mut Self::Elem) -> Self;
}

impl<T> Reference for &T {
    type Elem = T;
    type Exclusive = False;

    #[inline(always)]
    unsafe fn from_ptr(element: *mut T) -> Self {
        // SAFETY: the caller promises that `element` may be borrowed as shared for this lifetime.
        unsafe { &*element }
    }
}

impl<T> Reference for &mut T {
    type Elem = T;
    type Exclusive = True;

    #[inline(always)]
    unsafe fn from_ptr(element: *mut T) -> Self {
        // SAFETY: the caller promises that `element` may be borrowed exclusively for this lifetime.
        unsafe { &mut *element }
    }
}

pub trait Storage: Sealed {
    type Elem;
    /// What reading through `&'s self` yields. A shared view's elements outlive the view.
    type Shared<'s>: Reference<Elem = Self::Elem, Exclusive = False>
    where
        Self: 's;

    /// The address of offset 0. In an owner, that is element `index()` of its buffer.
    fn origin(&self, index: impl FnOnce() -> usize) -> *const Self::Elem;
}

#[diagnostic::on_unimplemented(
    message = "cannot write through a shared view",
    label = "this view is read-only",
    note = "make it with `ViewMut::new`, or start from `view_mut()`"
)]
pub trait StorageMut: Storage {
    fn origin_mut(&mut self, index: impl FnOnce() -> usize) -> *mut Self::Elem;
}

/// The storage of a view: the address of offset 0, with the variance, lifetime and thread safety
/// of the reference `R`.
#[derive(Clone, Copy)]
pub struct Borrowed<R> {
    origin: NonNull<()>,
    borrow: PhantomData<R>,
}

// SAFETY: a view stands for one `R` to each of its elements, and gives access to nothing else.
unsafe impl<R: Send> Send for Borrowed<R> {}
// SAFETY: a shared borrow of a view gives no more access than a `&R` to each of its elements.
unsafe impl<R: Sync> Sync for Borrowed<R> {}

impl<R: Reference> Borrowed<R> {
    /// # Safety
    ///
    /// `origin` is not null.
    #[inline(always)]
    pub(in crate::tensor) const unsafe fn new(origin: *mut R::Elem) -> Self {
        // SAFETY: the caller promises that `origin` is not null.
        Self { origin: unsafe { NonNull::new_unchecked(origin.cast()) }, borrow: PhantomData }
    }

    #[inline(always)]
    pub(in crate::tensor) const fn ptr(&self) -> *mut R::Elem {
        self.origin.as_ptr().cast()
    }
}

impl<R> Sealed for Borrowed<R> {}

impl<'a, T> Storage for Borrowed<&'a T> {
    type Elem = T;
    type Shared<'s>
        = &'a T
    where
        Self: 's;

    #[inline(always)]
    fn origin(&self, _: impl FnOnce() -> usize) -> *const T {
        self.ptr()
    }
}

impl<T> Storage for Borrowed<&mut T> {
    type Elem = T;
    type Shared<'s>
        = &'s T
    where
        Self: 's;

    #[inline(always)]
    fn origin(&self, _: impl FnOnce() -> usize) -> *const T {
        self.ptr()
    }
}

#[diagnostic::do_not_recommend]
impl<T> StorageMut for Borrowed<&mut T> {
    #[inline(always)]
    fn origin_mut(&mut self, _: impl FnOnce() -> usize) -> *mut T {
        self.ptr()
    }
}

/// The memory of an owner. `start` is the address of its first element, and always gives the same one.
pub trait Buffer: Sealed {
    type Elem;

    fn start(&self) -> *const Self::Elem;
}

pub trait BufferMut: Buffer {
    fn elements_mut(&mut self) -> &mut [Self::Elem];
}

/// The storage of an owner. The lowest offset is element 0 of the buffer.
#[derive(Clone)]
pub struct Owned<B>(pub(in crate::tensor) B);

impl<B> Sealed for Owned<B> {}

impl<B: Buffer> Storage for Owned<B> {
    type Elem = B::Elem;
    type Shared<'s>
        = &'s B::Elem
    where
        Self: 's;

    #[inline(always)]
    fn origin(&self, index: impl FnOnce() -> usize) -> *const B::Elem {
        self.0.start().wrapping_add(index())
    }
}

#[diagnostic::do_not_recommend]
impl<B: BufferMut> StorageMut for Owned<B> {
    #[inline(always)]
    fn origin_mut(&mut self, index: impl FnOnce() -> usize) -> *mut B::Elem {
        self.0.elements_mut().as_mut_ptr().wrapping_add(index())
    }
}
