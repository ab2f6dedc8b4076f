//! The strategy for many transposes of 3×3 words, such as rotations in `f32`.
//!
//! Such a matrix is just over two lanes, so shuffles that are chosen at run time would make three, each from two loads.
//! With the order as a constant, the compiler loads each word once.

use core::mem::MaybeUninit;

use super::job::Job;
use crate::kernel::simd::dim::{Dim, walk};

type Matrix = [MaybeUninit<u32>; 9];

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid.
pub unsafe fn try_copy(job: &Job) -> bool {
    let (4, [Dim { extent: 3, dst: 4, src: 12 }, Dim { extent: 3, dst: 12, src: 4 }, line, outer @ ..]) =
        (job.size, &*job.dims)
    else {
        return false;
    };
    walk(job.at, outer, &mut |at| {
        let line = *line;
        for at in (0..line.extent).map(|step| at.along(&line, step)) {
            // SAFETY: the first two loops cover nine adjoining elements on each side.
            unsafe {
                let [a, b, c, d, e, f, g, h, i] = at.src.cast::<Matrix>().read_unaligned();
                at.dst.cast::<Matrix>().write_unaligned([a, d, g, b, e, h, c, f, i]);
            }
        }
    });
    true
}
