//! Making views of borrowed memory.

use super::Borrowed;
use super::mapping::{ViewLayout, Writable, check_fits, check_writable};
use super::raw::Raw;
use crate::error::{Error, Verb};
use crate::tensor::TensorBase;
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any};

/// Borrowed elements under a layout. It is `Copy`, and its coordinates may overlap.
///
/// Bounds are checked once, when it is made. Its methods are on [`TensorBase`].
///
/// ```
/// use strida::prelude::*;
///
/// let data = [1, 2, 3, 4, 5, 6];
/// let matrix = View::new(&data, layout!((2, 3):(3, 1)))?;
/// assert_eq!(matrix[(1, 0)], 4);
/// assert_eq!(matrix.slice((.., 2)).to_vec(), [3, 6]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "make_tensor")]
pub type View<'a, T, L> = TensorBase<Borrowed<&'a T>, L>;

/// Mutably borrowed elements under a layout that gives each coordinate an element of its own.
///
/// Its methods are on [`TensorBase`].
///
/// ```
/// use strida::prelude::*;
///
/// let mut data = [0; 6];
/// ViewMut::new(&mut data, layout!((2, 3):(3, 1)))?.slice((.., 1)).fill(7);
/// assert_eq!(data, [0, 7, 0, 0, 7, 0]);
/// # Ok::<(), Error>(())
/// ```
pub type ViewMut<'a, T, L> = TensorBase<Borrowed<&'a mut T>, L>;

/// # Views of a slice
impl<'a, T, L: ViewLayout> View<'a, T, L> {
    /// Lays `layout` over `data`, with the lowest offset at element 0.
    ///
    /// It refuses a slice shorter than the layout's cosize.
    #[inline]
    pub fn new(data: &'a [T], layout: L) -> Result<Self, Error> {
        check_fits(&layout, data.len()).map_err(|fault| fault.during(Verb::View))?;
        // SAFETY: the slice holds every offset, counted from the lowest.
        Ok(unsafe { Self::from_raw_parts(data.as_ptr().wrapping_add(layout.origin_index()), layout) })
    }

    /// A view from the address of offset 0, as [`as_ptr`](Self::as_ptr) gives it.
    ///
    /// # Safety
    ///
    /// `origin` is aligned and not null. For each coordinate, `origin` plus its offset is an
    /// initialised element in the same allocation, which nothing writes during `'a`.
    #[inline(always)]
    pub unsafe fn from_raw_parts(origin: *const T, layout: L) -> Self {
        // SAFETY: the caller promises a non-null origin, and initialised elements that nothing writes during `'a`.
        unsafe { Raw { origin: origin.cast_mut(), layout }.view() }
    }
}

impl<'a, T, L> ViewMut<'a, T, L> {
    /// Lays `layout` over `data`, with the lowest offset at element 0.
    ///
    /// It refuses a slice shorter than the layout's cosize, and a layout that gives two
    /// coordinates the same offset. Where modes interleave, that takes a search, which gives up
    /// and refuses after about a million steps.
    #[inline]
    pub fn new(data: &'a mut [T], layout: L) -> Result<Self, Error>
    where
        L: Writable,
    {
        check_fits(&layout, data.len()).map_err(|fault| fault.during(Verb::View))?;
        check_writable(&layout).map_err(|fault| fault.during(Verb::Mutate))?;
        // SAFETY: the slice holds every offset, counted from the lowest, and they are distinct.
        Ok(unsafe { Self::from_raw_parts(data.as_mut_ptr().wrapping_add(layout.origin_index()), layout) })
    }

    /// A mutable view from the address of offset 0, as [`as_mut_ptr`](Self::as_mut_ptr) gives it.
    ///
    /// # Safety
    ///
    /// `origin` is aligned and not null. For each coordinate, `origin` plus its offset is a
    /// different initialised element in the same allocation, which nothing else reads or writes
    /// during `'a`. As GPU kernels need, views on several threads may still cover the same
    /// elements, if none reads, writes or borrows an element while another writes it or borrows
    /// it mutably.
    #[inline(always)]
    pub unsafe fn from_raw_parts(origin: *mut T, layout: L) -> Self
    where
        L: ViewLayout,
    {
        // SAFETY: the caller promises a non-null origin, and distinct initialised elements that nothing else
        // uses while this view does.
        unsafe { Raw { origin, layout }.view() }
    }
}

impl<S: Clone, L: Clone> Clone for TensorBase<S, L> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { storage: self.storage.clone(), layout: self.layout.clone() }
    }
}

impl<T, L: Copy> Copy for View<'_, T, L> {}

type Square = crate::Layout<(typenum::U2, typenum::U2), (typenum::U1, typenum::U2)>;

assert_eq_size!(View<'static, f32, Square>, Option<ViewMut<'static, f32, Square>>, &f32);
assert_impl_all!(View<'static, f32, Square>: Copy, Send, Sync);
assert_not_impl_any!(ViewMut<'static, f32, Square>: Clone);
assert_not_impl_any!(View<'static, core::cell::Cell<f32>, Square>: Send, Sync);
