//! Views to and from arrays, with the size checked at compile time.

use super::mapping::{ViewLayout, Writable, check_fits};
use super::view::{View, ViewMut};
use super::{Borrowed, Storage, StorageMut};
use crate::algebra::{RowMajorOf, row_major};
use crate::check::{Contiguous, Description, Fixed, Message, Word, origin_in_array, verify};
use crate::error::{Verb, or_panic};
use crate::layout::NodeOf;
use crate::meta::{Nat, NatOf, Size};
use crate::tensor::TensorBase;
use typenum::{Const, ToUInt, U};

#[track_caller]
const fn assert_size<L: Contiguous>(size: usize) {
    let own = <NatOf<Size<NodeOf<L>>> as Nat>::VALUE;
    if own != size {
        let words = [Word::Layout(Description::of::<L>()), Word::Count(own), Word::Count(size)];
        Message::new("cannot borrow as an array: {} has {} elements, but the array has {}", &words).panic();
    }
}

/// # Arrays and slices
impl<'a, T, L: Fixed + ViewLayout> View<'a, T, L> {
    /// Lays a static layout, swizzled or not, over an array. One that is too short fails the build.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// static COLUMNS: View<u8, Layout![(2, 2):(1, 2)]> = View::from_array(&[1, 2, 3, 4], layout!((2, 2):(1, 2)));
    /// assert_eq!(COLUMNS[(1, 0)], 2);
    /// ```
    #[inline(always)]
    pub const fn from_array<const N: usize>(data: &'a [T; N], layout: L) -> Self {
        // typenum cannot name every `N`, so this is no bound, and `cargo check` does not see it.
        let origin = data.as_ptr().wrapping_add(const { origin_in_array::<L>(N) });
        // SAFETY: the array holds every offset, counted from the lowest.
        Self { storage: unsafe { Borrowed::new(origin.cast_mut()) }, layout }
    }
}

impl<'a, T, L: Fixed + ViewLayout> ViewMut<'a, T, L> {
    /// Lays a static layout, swizzled or not, over an array. One that is too short fails the build,
    /// and so does a layout that gives two coordinates the same offset.
    #[inline(always)]
    pub const fn from_array<const N: usize>(data: &'a mut [T; N], layout: L) -> Self
    where
        L: Writable,
    {
        const { verify::injective::<L>().expect("cannot view mutably") };
        let origin = data.as_mut_ptr().wrapping_add(const { origin_in_array::<L>(N) });
        // SAFETY: the array holds every offset, counted from the lowest, and they are distinct.
        Self { storage: unsafe { Borrowed::new(origin) }, layout }
    }
}

impl<T, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// The elements of a contiguous static layout, in memory order. Any other `N` than the size
    /// fails the build.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..12).collect();
    /// assert_eq!(View::new(&data, layout!(12:1))?.tile(shape!(4), 1).as_array(), &[4, 5, 6, 7]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn as_array<const N: usize>(&self) -> &[T; N]
    where
        L: Contiguous,
    {
        const { assert_size::<L>(N) };
        // SAFETY: the offsets are exactly `0..N`.
        unsafe { &*self.as_ptr().cast() }
    }

    /// [`as_array`](Self::as_array), for writing.
    #[inline(always)]
    pub fn as_mut_array<const N: usize>(&mut self) -> &mut [T; N]
    where
        S: StorageMut,
        L: Contiguous,
    {
        const { assert_size::<L>(N) };
        // SAFETY: the offsets are exactly `0..N`, and `self` stays borrowed.
        unsafe { &mut *self.as_mut_ptr().cast() }
    }

    /// [`as_array`](Self::as_array), as `M` runs of `N`: the rows of a row-major matrix.
    #[inline(always)]
    pub fn as_arrays<const M: usize, const N: usize>(&self) -> &[[T; N]; M]
    where
        L: Contiguous,
    {
        const { assert_size::<L>(M * N) };
        // SAFETY: the offsets are exactly `0..M * N`.
        unsafe { &*self.as_ptr().cast() }
    }

    /// [`as_arrays`](Self::as_arrays), for writing.
    #[inline(always)]
    pub fn as_mut_arrays<const M: usize, const N: usize>(&mut self) -> &mut [[T; N]; M]
    where
        S: StorageMut,
        L: Contiguous,
    {
        const { assert_size::<L>(M * N) };
        // SAFETY: the offsets are exactly `0..M * N`, and `self` stays borrowed.
        unsafe { &mut *self.as_mut_ptr().cast() }
    }
}

/// The row-major view of an array of rows.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(matrix(&[[1, 2, 3], [4, 5, 6]]).layout(), layout!((2, 3):(3, 1)));
/// ```
#[inline(always)]
pub fn matrix<T, const M: usize, const N: usize>(rows: &[[T; N]; M]) -> View<'_, T, Matrix<M, N>>
where
    Const<M>: ToUInt<Output: Nat>,
    Const<N>: ToUInt<Output: Nat>,
{
    or_panic(View::new(rows.as_flattened(), row_major(Default::default())))
}

/// [`matrix`], for writing.
#[inline(always)]
pub fn matrix_mut<T, const M: usize, const N: usize>(rows: &mut [[T; N]; M]) -> ViewMut<'_, T, Matrix<M, N>>
where
    Const<M>: ToUInt<Output: Nat>,
    Const<N>: ToUInt<Output: Nat>,
{
    let layout: Matrix<M, N> = row_major(Default::default());
    or_panic(check_fits(&layout, M * N).map_err(|fault| fault.during(Verb::View)));
    // SAFETY: a compact layout has the distinct offsets `0..size`, and those fit.
    unsafe { ViewMut::from_raw_parts(rows.as_flattened_mut().as_mut_ptr(), layout) }
}

type Matrix<const M: usize, const N: usize> = RowMajorOf<(U<M>, U<N>)>;
