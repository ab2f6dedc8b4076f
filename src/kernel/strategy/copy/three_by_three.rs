//! The strategy for many transposes of 3×3 words, such as rotations in `f32` or `f64`.
//!
//! Such a matrix is no whole number of lanes, so shuffles that are chosen at run time would load most words twice.
//! With the order as a constant, the compiler loads each word once.

use core::mem::MaybeUninit;

use super::job::Job;
use crate::kernel::simd::dim::{Dim, walk};

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid.
pub unsafe fn try_copy(job: &Job) -> bool {
    // SAFETY: the caller promises a valid copy.
    unsafe { try_words::<u32>(job) || try_words::<u64>(job) }
}

/// # Safety
///
/// The copy is valid.
#[inline]
unsafe fn try_words<Word: Copy>(job: &Job) -> bool {
    let [row @ Dim { extent: 3, .. }, rows @ Dim { extent: 3, .. }, line, outer @ ..] = &*job.dims else {
        return false;
    };
    let word = size_of::<Word>() as isize;
    if job.size != size_of::<Word>() || [row.dst, row.src, rows.dst, rows.src] != [word, 3 * word, 3 * word, word] {
        return false;
    }
    walk(job.at, outer, &mut |at| {
        let line = *line;
        for at in (0..line.extent).map(|step| at.along(&line, step)) {
            // SAFETY: the first two loops cover nine adjoining elements on each side.
            unsafe {
                let [a, b, c, d, e, f, g, h, i] = at.src.cast::<[MaybeUninit<Word>; 9]>().read_unaligned();
                at.dst.cast::<[MaybeUninit<Word>; 9]>().write_unaligned([a, d, g, b, e, h, c, f, i]);
            }
        }
    });
    true
}
