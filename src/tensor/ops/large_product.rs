//! Hands large products of `f32` and `f64` to the `matrixmultiply` crate.

use crate::dynamic::PerLeaf;
use crate::flat::{self, FlatLeaf, Merge};
use crate::kernel::PAGE;
use alloc::vec::Vec;
use core::any::TypeId;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// One matrix of a product, whose elements may be read, and if it is the product, written.
pub struct ErasedMatrix<'a, T> {
    pub origin: *mut T,
    pub rows: &'a [FlatLeaf],
    pub columns: &'a [FlatLeaf],
}

/// The address and the two strides of a matrix, as BLAS takes them.
type BlasMatrix<T> = (*mut T, isize, isize);

/// `sgemm` or `dgemm`.
#[rustfmt::skip]
type Kernel<T> = unsafe fn(usize, usize, usize, T, *const T, isize, isize, *const T, isize, isize, T, *mut T, isize, isize);

/// Below this many multiplications, packing the factors costs more than it saves. Loops over static
/// extents are unrolled, and so keep up for longer.
pub const fn least_volume(is_static: bool) -> usize {
    if is_static { 32 * 32 * 32 } else { 8 * 8 * 8 }
}

/// Does `c(m, n) += a(m, k) * b(n, k)`, and returns true, if `T` is `f32` or `f64`.
///
/// # Safety
///
/// The sizes agree, and none is 0. The elements of `c` are distinct, and none of a factor's.
#[inline(always)]
pub unsafe fn try_accumulate<T>(c: ErasedMatrix<T>, a: ErasedMatrix<T>, b: ErasedMatrix<T>) -> bool {
    let is = |known: TypeId| typeid::of::<T>() == known;
    // SAFETY: each cast is to the type that `T` is. The caller promises sizes that agree and are not 0, and
    // that `c` has distinct elements of its own.
    unsafe {
        if is(TypeId::of::<f32>()) {
            accumulate(matrixmultiply::sgemm, c.cast(), a.cast(), b.cast());
        } else if is(TypeId::of::<f64>()) {
            accumulate(matrixmultiply::dgemm, c.cast(), a.cast(), b.cast());
        } else {
            return false;
        }
    }
    true
}

/// # Safety
///
/// The sizes agree, and none is 0. The elements of `c` are distinct, and none of a factor's.
#[inline(always)]
unsafe fn accumulate<T: Copy + From<u8>>(
    kernel: Kernel<T>,
    c: ErasedMatrix<T>,
    a: ErasedMatrix<T>,
    b: ErasedMatrix<T>,
) {
    let sizes = [flat::size(c.rows), flat::size(c.columns), flat::size(a.columns)];
    // SAFETY: these are the caller's matrices, and their sizes.
    unsafe {
        match (c.in_place(), a.in_place(), b.in_place()) {
            (Some(c), Some(a), Some(b)) => accumulate_strided(kernel, sizes, [c, a, b]),
            _ => accumulate_copies(kernel, sizes, [c, a, b]),
        }
    }
}

/// Takes a copy of each matrix that has no BLAS form.
///
/// # Safety
///
/// That of [`accumulate`], whose `m`, `n` and `k` are the `sizes`.
#[inline(never)]
unsafe fn accumulate_copies<T: Copy + From<u8>>(kernel: Kernel<T>, sizes: [usize; 3], [c, a, b]: [ErasedMatrix<T>; 3]) {
    let [mut in_c, mut in_a, mut in_b] = [const { Vec::new() }; 3];
    // SAFETY: each pointer is to the caller's matrix, or to a copy of it that lives to the end of this function.
    unsafe {
        accumulate_strided(kernel, sizes, [c.strided(&mut in_c), a.strided(&mut in_a), b.strided(&mut in_b)]);
        if !in_c.is_empty() {
            c.transfer(in_c.as_mut_ptr(), true);
        }
    }
}

/// # Safety
///
/// That of [`accumulate`], for a product and two factors of these sizes.
#[inline(always)]
unsafe fn accumulate_strided<T: From<u8>>(
    kernel: Kernel<T>,
    [m, n, k]: [usize; 3],
    [(c, c_m, c_n), (a, a_m, a_k), (b, b_n, b_k)]: [BlasMatrix<T>; 3],
) {
    // SAFETY: the caller vouches for all three, and `T` is a float, since there is a kernel for it.
    unsafe {
        if m * n * size_of::<T>() >= 32 * PAGE {
            claim_pages(c, [(m, c_m), (n, c_n)]);
        }
        kernel(m, k, n, T::from(1), a, a_m, a_k, b, b_k, b_n, T::from(1), c, c_m, c_n);
    }
}

/// Writes to about one element in each page of a matrix, and changes none. A page of a new tensor
/// that is read first, as the product's are, costs the system two faults and not one.
///
/// # Safety
///
/// The matrix has these extents and strides, and its elements are floats that may be read and written.
unsafe fn claim_pages<T>(origin: *mut T, mut modes: [(usize, isize); 2]) {
    modes.sort_by_key(|(_, stride)| stride.unsigned_abs());
    let [inner, outer] = modes.map(|(extent, stride)| {
        let steps = PAGE / (stride.unsigned_abs() * size_of::<T>()).clamp(1, PAGE);
        (0..extent).step_by(steps).map(move |index| index as isize * stride)
    });
    for offset in outer.flat_map(|outer| inner.clone().map(move |inner| outer + inner)) {
        // SAFETY: this is the first byte of an element, which nothing else is using.
        let byte = unsafe { AtomicU8::from_ptr(origin.offset(offset).cast()) };
        // An exchange faults as a write. A load and then a store would fault twice.
        byte.store(byte.swap(0, Relaxed), Relaxed);
    }
}

#[inline(always)]
fn single_stride(leaves: &[FlatLeaf]) -> Option<isize> {
    match leaves {
        [only] => Some(if only.extent > 1 { only.stride } else { 1 }),
        _ => match flat::coalesce(flat::know_all(&mut PerLeaf::from_slice(leaves)), Merge::All, false) {
            [] => Some(1),
            [only] => Some(only.stride),
            _ => None,
        },
    }
}

impl<'a, T> ErasedMatrix<'a, T> {
    fn cast<U>(self) -> ErasedMatrix<'a, U> {
        ErasedMatrix { origin: self.origin.cast(), rows: self.rows, columns: self.columns }
    }

    /// The matrix where it is, if each mode coalesces to one stride.
    #[inline(always)]
    fn in_place(&self) -> Option<BlasMatrix<T>> {
        Some((self.origin, single_stride(self.rows)?, single_stride(self.columns)?))
    }

    /// The matrix in place, or else a column-major copy in `spare`.
    ///
    /// # Safety
    ///
    /// `T` is `Copy`, and `spare` is empty.
    unsafe fn strided(&self, spare: &mut Vec<T>) -> BlasMatrix<T> {
        if let Some(matrix) = self.in_place() {
            return matrix;
        }
        let (rows, columns) = (flat::size(self.rows), flat::size(self.columns));
        spare.reserve_exact(rows * columns);
        // SAFETY: there is room for each element, and the copy writes each.
        unsafe {
            self.transfer(spare.as_mut_ptr(), false);
            spare.set_len(rows * columns);
        }
        (spare.as_mut_ptr(), 1, rows as isize)
    }

    /// Copies the matrix to `compact`, in column-major order. With `back`, it copies the other way.
    ///
    /// # Safety
    ///
    /// `T` is `Copy`. `compact` has room for the matrix, and to go back, holds it.
    unsafe fn transfer(&self, compact: *mut T, back: bool) {
        use crate::kernel::{self, Memory, Operand};
        let leaves: PerLeaf<_> = self.rows.iter().chain(self.columns).copied().collect();
        let run = [FlatLeaf::known(flat::size(&leaves), 1)];
        let operand = |origin: *mut T, leaves| Operand { memory: Memory::plain(origin.cast(), size_of::<T>()), leaves };
        let (here, there) = (operand(self.origin, &leaves), operand(compact, &run));
        // SAFETY: `run` has the size of the matrix, and `compact` is a separate buffer with room for it.
        unsafe { kernel::copy(&if back { [here, there] } else { [there, here] }, crate::walk::Share::WHOLE) }
    }
}
