//! Views to and from arrays, with the size checked at compile time.

use super::mapping::{ViewLayout, Writable, check_fits};
use super::view::{View, ViewMut};
use super::{Storage, StorageMut};
use crate::algebra::{RowMajorOf, row_major};
use crate::check::{Contiguous, Description, Message, StaticLayout, Word};
use crate::error::{Verb, or_panic};
use crate::layout::NodeOf;
use crate::meta::*;
use crate::tensor::TensorBase;
use typenum::{Const, ToUInt, U};

/// Fails the build unless the static layout `L` fits in `N` elements. typenum cannot name every
/// `N`, so `cargo check` does not see this.
#[track_caller]
const fn assert_fits<L: StaticLayout, const N: usize>() {
    if L::COSIZE > N {
        let words = [Word::Layout(Description::of::<L>()), Word::Count(L::COSIZE), Word::Count(N)];
        Message::new("cannot view: {} needs {} elements, but the array has {}", &words).panic();
    }
}

#[track_caller]
const fn assert_size<L: Contiguous>(size: usize) {
    let own = <NatOf<Size<NodeOf<L>>> as Nat>::VALUE;
    if own != size {
        let words = [Word::Layout(Description::of::<L>()), Word::Count(own), Word::Count(size)];
        Message::new("cannot borrow as an array: {} has {} elements, but the array has {}", &words).panic();
    }
}

impl<'a, T, L: StaticLayout> View<'a, T, L> {
    /// Lays a static layout over an array. One that is too short fails the build.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::from_array(&[1, 2, 3, 4], layout!((2, 2):(2, 1)))[(1, 0)], 3);
    /// ```
    #[inline(always)]
    pub fn from_array<const N: usize>(data: &'a [T; N], layout: L) -> Self {
        const { assert_fits::<L, N>() };
        or_panic(Self::new(data, layout))
    }
}

impl<'a, T, L: StaticLayout> ViewMut<'a, T, L> {
    /// Lays a static layout over an array. One that is too short fails the build.
    ///
    /// # Panics
    ///
    /// If two coordinates share an offset, in a way that the compiler could not prove.
    #[inline(always)]
    #[track_caller]
    pub fn from_array<const N: usize>(data: &'a mut [T; N], layout: L) -> Self
    where
        L: Writable,
    {
        const { assert_fits::<L, N>() };
        or_panic(Self::new(data, layout))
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
