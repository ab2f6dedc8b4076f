//! The strategy for long runs that the caches cannot hold, such as all of a large array or a crop of one.
//!
//! `memcpy` sees only one run at a time, and may write past the caches only from many times their size.

use super::job::Job;
use crate::kernel::machine::Machine;
use crate::kernel::simd::dim::{Dim, walk};
use crate::kernel::simd::prefetch::{lead, prefetch_edges};

/// Shorter runs would spend too long on their ends, which are stored as usual.
const SHORTEST_RUN_BYTES: usize = 1 << 10;

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid.
#[inline(always)]
pub unsafe fn try_copy(job: &Job, machine: Machine) -> bool {
    if job.size < SHORTEST_RUN_BYTES || !machine.streams_in_order((job.elements() * job.size).saturating_mul(2)) {
        return false;
    }
    let Some(kernel) = machine.backend.stream_kernel() else { return false };
    let (line, outer) = job.dims.split_first().unwrap_or((&Dim::ONCE, &[]));
    // The processor follows runs that nearly adjoin by itself, and prefetches would only slow it.
    let ahead = if (0..job.size as isize).contains(&(line.src / 2)) { 0 } else { lead(job.size, line.src) };
    walk(job.at, outer, &mut |at| {
        for at in (0..line.extent).map(|step| at.along(line, step)) {
            prefetch_edges(at.dst.wrapping_offset(line.dst), &[0, job.size as isize]);
            // SAFETY: this is an element of the copy, and fills a line. The fence follows.
            unsafe { kernel.write_run(at, job.size, ahead) };
        }
    });
    kernel.fence();
    true
}
