//! Tensors that hold their elements on the heap.

use super::Owned;
use super::aligned::Allocation;
use super::mapping::{ViewLayout, Writable, check_fits, check_writable};
use super::primitive::is_primitive;
use crate::error::{Error, Verb, or_panic};
use crate::tensor::TensorBase;
use alloc::vec::Vec;

/// Elements on the heap, under any layout. A new one is aligned to 64 bytes.
/// Needs the feature `alloc`.
///
/// Its methods are on [`TensorBase`].
///
/// ```
/// use strida::prelude::*;
///
/// let mut image = HeapTensor::<u8, _>::new(row_major((1080, 1920, shape!(3))));
/// image.slice_mut((.., .., 0)).fill(255);
/// assert_eq!(image.into_vec()[..4], [255, 0, 0, 255]);
/// ```
pub type HeapTensor<T, L> = TensorBase<Owned<Allocation<T>>, L>;

/// # Tensors on the heap
///
/// Needs the feature `alloc`.
impl<T, L: ViewLayout> HeapTensor<T, L> {
    /// A tensor of default elements, which for numbers are 0.
    ///
    /// # Panics
    ///
    /// If two coordinates share an offset, or there is not enough memory.
    #[track_caller]
    pub fn new(layout: L) -> Self
    where
        T: Default,
        L: Writable,
    {
        or_panic(Self::try_new(layout))
    }

    /// `new`, with an error in place of a panic.
    pub fn try_new(layout: L) -> Result<Self, Error>
    where
        T: Default,
        L: Writable,
    {
        let allocate = || {
            check_writable(&layout)?;
            let len = layout.needed()?;
            if is_primitive::<T>() {
                // SAFETY: a primitive's default has every bit 0.
                unsafe { Allocation::zeroed(len) }
            } else {
                Allocation::from_fn(len, |_| T::default())
            }
        };
        let buffer = allocate().map_err(|fault| fault.during(Verb::Store))?;
        Ok(Self { storage: Owned(buffer), layout })
    }

    /// Takes over `data` without copying, with the lowest offset at element 0.
    ///
    /// It refuses as [`ViewMut::new`](crate::ViewMut) does, and then hands `data` back.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = HeapTensor::from_vec(vec![1, 2, 3, 4], row_major((2, 2)))?;
    /// assert_eq!(matrix[(1, 0)], 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_vec(data: Vec<T>, layout: L) -> Result<Self, FromVecError<T>>
    where
        L: Writable,
    {
        match check_fits(&layout, data.len()).and_then(|()| check_writable(&layout)) {
            Ok(()) => Ok(Self { storage: Owned(Allocation::from(data)), layout }),
            Err(fault) => Err(FromVecError { error: fault.during(Verb::Store), data }),
        }
    }

    /// The whole buffer, in memory order. It is never allocated anew, and one that came from a `Vec` is not even moved.
    pub fn into_vec(self) -> Vec<T> {
        self.storage.0.into_vec()
    }
}

/// The refusal of [`HeapTensor::from_vec`], with the elements that it was given.
/// Needs the feature `alloc`.
#[non_exhaustive]
pub struct FromVecError<T> {
    error: Error,
    data: Vec<T>,
}

impl<T> FromVecError<T> {
    /// The elements, unchanged.
    pub fn into_vec(self) -> Vec<T> {
        self.data
    }
}

impl<T> From<FromVecError<T>> for Error {
    fn from(refusal: FromVecError<T>) -> Self {
        refusal.error
    }
}

impl<T> core::fmt::Display for FromVecError<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        core::fmt::Display::fmt(&self.error, f)
    }
}

impl<T> core::fmt::Debug for FromVecError<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        core::fmt::Debug::fmt(&self.error, f)
    }
}

impl<T> core::error::Error for FromVecError<T> {}
