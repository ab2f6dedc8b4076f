//! Iterating over elements in index order.

use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::ViewLayout;
use crate::tensor::storage::{Borrowed, Reference, Storage, StorageMut};
use core::iter::FusedIterator;

/// The elements of a tensor in index order, as references `R`. The first mode runs fastest.
///
/// `fold`, and so `for_each` and `sum`, run as plain nested loops. The compiler makes those of a `for` loop
/// too, if its body has no branch.
pub struct Elements<R, L: ViewLayout> {
    origin: Borrowed<R>,
    /// Dropping a whole `DynLayout` would keep the iterator's fields out of registers, in any loop that can panic.
    placing: L::Placing,
    /// The coordinates whose elements have not been handed out.
    offsets: L::Walk,
}

impl<R, L: ViewLayout> Elements<R, L> {
    /// The two make a view. The layout is only lent, since a `DynLayout` takes longer to clone than a short lane does to walk.
    #[inline(always)]
    fn new(origin: Borrowed<R>, layout: &L) -> Self {
        Self { origin, placing: layout.placing(), offsets: layout.walk() }
    }
}

impl<R: Reference, L: ViewLayout> Iterator for Elements<R, L> {
    type Item = R;

    #[inline(always)]
    fn next(&mut self) -> Option<R> {
        let offset = self.placing.place(self.offsets.next()?);
        // SAFETY: each coordinate comes once, and the view holds an `R` for each.
        Some(unsafe { R::from_ptr(self.origin.ptr().offset(offset)) })
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<R> {
        if let Some(last_skipped) = skipped.checked_sub(1) {
            self.offsets.nth(last_skipped)?;
        }
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.offsets.size_hint()
    }

    #[inline]
    fn fold<A, F: FnMut(A, R) -> A>(self, start: A, mut f: F) -> A {
        let (origin, placing) = (self.origin.ptr(), self.placing);
        // SAFETY: each coordinate that is left comes once, and the view holds an `R` for each.
        self.offsets
            .fold(start, move |state, offset| f(state, unsafe { R::from_ptr(origin.offset(placing.place(offset))) }))
    }
}

impl<R: Reference, L: ViewLayout> ExactSizeIterator for Elements<R, L> {}
impl<R: Reference, L: ViewLayout> FusedIterator for Elements<R, L> {}

impl<T, L: ViewLayout> Clone for Elements<&T, L> {
    fn clone(&self) -> Self {
        Self { origin: self.origin, placing: self.placing, offsets: self.offsets.clone() }
    }
}

impl<R: Reference, L: ViewLayout> IntoIterator for TensorBase<Borrowed<R>, L> {
    type Item = R;
    type IntoIter = Elements<R, L>;

    #[inline(always)]
    fn into_iter(self) -> Elements<R, L> {
        Elements::new(self.storage, &self.layout)
    }
}

impl<'s, S: Storage, L: ViewLayout> IntoIterator for &'s TensorBase<S, L> {
    type Item = S::Shared<'s>;
    type IntoIter = Elements<S::Shared<'s>, L>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'s, S: StorageMut, L: ViewLayout> IntoIterator for &'s mut TensorBase<S, L> {
    type Item = &'s mut S::Elem;
    type IntoIter = Elements<&'s mut S::Elem, L>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// # Iterating
impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// The elements in index order: the first mode runs fastest. Where the order does not
    /// matter, [`fold`](Self::fold) walks memory in order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// assert!(matrix.iter().eq(&[1, 4, 2, 5, 3, 6]));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn iter(&self) -> Elements<S::Shared<'_>, L> {
        // SAFETY: an origin is not null, and each element may be borrowed as the storage's `Shared` reference.
        Elements::new(unsafe { Borrowed::new(self.as_ptr().cast_mut()) }, &self.layout)
    }

    /// [`iter`](Self::iter), for writing.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [0; 4];
    /// ViewMut::new(&mut data, row_major((2, 2)))?.iter_mut().zip(1..).for_each(|(x, number)| *x = number);
    /// assert_eq!(data, [1, 3, 2, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn iter_mut(&mut self) -> Elements<&mut S::Elem, L>
    where
        S: StorageMut,
    {
        // SAFETY: an origin is not null, the elements of a writable tensor are distinct, and `self` stays borrowed exclusively.
        Elements::new(unsafe { Borrowed::new(self.as_mut_ptr()) }, &self.layout)
    }
}

impl<R, L: ViewLayout> core::fmt::Debug for Elements<R, L> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Elements").field("left", &self.offsets.len()).finish_non_exhaustive()
    }
}
