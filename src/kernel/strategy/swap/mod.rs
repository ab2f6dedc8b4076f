//! Swaps, which move bytes whatever the elements' type.
//!
//! A matrix and a transposed one are [`crossed`] in registers. Any other job is planned as a closure is, and comes to
//! [`lines`] in batches.

mod crossed;
mod lines;

use super::apply::batch::Batch;
use crate::kernel::simd::dim::Dim;
pub use crossed::try_swap;

/// # Safety
///
/// The elements of the batch's first two operands have `size` bytes, at least one. All are distinct, and may be
/// read and written.
#[inline(never)]
pub unsafe fn swap_batch(batch: &Batch, size: usize) {
    let (at, [row, rows]) = batch.first_two();
    // SAFETY: each call has the batch's bytes. A run without gaps on either side is one wider element.
    unsafe {
        match [[row, rows], [rows, row]].iter().find(|[run, _]| [run.dst, run.src] == [size as isize; 2]) {
            Some([run, runs]) if run.extent > 1 => lines::swap(at, run.extent * size, runs, &Dim::ONCE),
            _ => lines::swap(at, size, &row, &rows),
        }
    }
}
