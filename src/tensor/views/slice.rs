//! Fixing some coordinates of a view, and keeping the others.

use crate::algebra::{Modal, ModeAt, Slice, SpelledMode};
use crate::error::{Error, Verb, or_panic};
use crate::layout::IsLayout;
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::TypedLayout;
use crate::tensor::storage::view::{View, ViewMut};
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference, Storage, StorageMut};

/// The layout of mode `I` of a view.
type WithMode<L, const I: usize> = <L as TypedLayout>::With<SpelledMode<<L as TypedLayout>::Plain, I>>;

/// # Slicing
impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// The view of the modes under wildcards `..` and ranges, with the others fixed.
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// assert_eq!(matrix.slice((1, ..)).to_vec(), [4, 5, 6]);
    /// assert_eq!(matrix.slice((..1, 1..)).to_vec(), [2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn slice<C, O: IsLayout>(self, coord: C) -> TensorBase<Borrowed<R>, L::Part<O>>
    where
        L::Plain: Slice<C, Output = O>,
    {
        or_panic(self.try_slice(coord))
    }

    /// `slice`, with an error in place of a panic.
    #[inline(always)]
    pub fn try_slice<C, O: IsLayout>(self, coord: C) -> Result<TensorBase<Borrowed<R>, L::Part<O>>, Error>
    where
        L::Plain: Slice<C, Output = O>,
    {
        let (kept, offset) = self.layout.unswizzled().try_slice(coord)?;
        // SAFETY: the fixed coordinates are in range. With them, each coordinate of `kept` makes a
        // different coordinate of `self`.
        Ok(unsafe { self.into_raw().part(kept, offset).view() })
    }

    /// The view of mode `I`, with the others fixed at 0.
    ///
    /// # Panics
    ///
    /// If only another mode is empty.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// assert_eq!(matrix.mode::<0>().to_vec(), [1, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn mode<const I: usize>(self) -> TensorBase<Borrowed<R>, WithMode<L, I>>
    where
        L::Plain: ModeAt<I>,
    {
        let plain = self.layout.unswizzled().mode::<I>();
        // SAFETY: each coordinate of the mode, with 0 for the others, is one of `self`.
        or_panic(unsafe { self.relaid(plain) }.map_err(|fault| fault.during(Verb::Select)))
    }
}

impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// A mutable `slice` that borrows `self`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut matrix = Tensor::<u8, _>::new(row_major(shape!(2, 2)));
    /// matrix.slice_mut((.., 0)).fill(7);
    /// assert_eq!(matrix.to_vec(), [7, 7, 0, 0]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn slice_mut<C, O: IsLayout>(&mut self, coord: C) -> ViewMut<'_, S::Elem, L::Part<O>>
    where
        S: StorageMut,
        L::Plain: Slice<C, Output = O>,
    {
        self.view_mut().slice(coord)
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {
    /// A shared view of the modes under wildcards `..` and ranges, with the others fixed.
    #[inline(always)]
    #[track_caller]
    pub fn slice<C, O: IsLayout>(&self, coord: C) -> View<'_, B::Elem, L::Part<O>>
    where
        L::Plain: Slice<C, Output = O>,
    {
        self.view().slice(coord)
    }

    /// `slice`, with an error in place of a panic.
    #[inline(always)]
    pub fn try_slice<C, O: IsLayout>(&self, coord: C) -> Result<View<'_, B::Elem, L::Part<O>>, Error>
    where
        L::Plain: Slice<C, Output = O>,
    {
        self.view().try_slice(coord)
    }

    /// A shared view of mode `I`, with the others fixed at 0.
    #[inline]
    #[track_caller]
    pub fn mode<const I: usize>(&self) -> View<'_, B::Elem, WithMode<L, I>>
    where
        L::Plain: ModeAt<I>,
    {
        self.view().mode::<I>()
    }
}
