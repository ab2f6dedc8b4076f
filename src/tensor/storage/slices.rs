//! A tensor without gaps, as a slice.

use super::mapping::{Scratch, ViewLayout};
use super::{Storage, StorageMut};
use crate::flat;
use crate::tensor::TensorBase;
use core::slice;

/// The lowest offset, if the offsets form one run with none repeated.
#[inline]
pub(in crate::tensor) fn contiguous_from<L: ViewLayout>(layout: &L) -> Option<isize> {
    let mut scratch = layout.scratch();
    let leaves = scratch.list_mut();
    let dense = L::STRIDED && flat::cosize(leaves) == layout.count();
    let lowest = if layout.count() == 0 { 0 } else { flat::lowest(leaves) };
    (dense && flat::check_injective(leaves).is_ok()).then_some(lowest)
}

impl<T, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// The elements in memory order, if they leave no gap and do not repeat.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4], layout!((2, 2):(2, 1)))?;
    /// assert_eq!(matrix.slice((1, ..)).as_slice(), Some(&[3, 4][..]));
    /// assert_eq!(matrix.slice((.., 1)).as_slice(), None);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn as_slice(&self) -> Option<&[T]> {
        let lowest = contiguous_from(&self.layout)?;
        // SAFETY: the offsets have no gap, so the slice has only elements of `self`. An empty one starts at the
        // origin, which is aligned and not null.
        Some(unsafe { slice::from_raw_parts(self.as_ptr().wrapping_offset(lowest), self.size()) })
    }

    /// [`as_slice`](Self::as_slice), for writing.
    #[inline]
    pub fn as_mut_slice(&mut self) -> Option<&mut [T]>
    where
        S: StorageMut,
    {
        let lowest = contiguous_from(&self.layout)?;
        // SAFETY: the offsets have no gap, so the slice has only elements of `self`, which stays borrowed
        // exclusively. An empty one starts at the origin, which is aligned and not null.
        Some(unsafe { slice::from_raw_parts_mut(self.as_mut_ptr().wrapping_offset(lowest), self.size()) })
    }
}
