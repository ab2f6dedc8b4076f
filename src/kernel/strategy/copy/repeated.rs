//! The strategy for a part that a stride of 0 repeats, such as one colour for a whole row, or one row for several.
//!
//! That part is made once, from however short or scattered elements, and then copied onwards in ever longer runs. For a row of 5,000
//! RGB pixels of one colour, 22 are made from the source. Seven copies of those give 176, seven of these 1,408, and the rest are copies of all that.

use super::job::{Dims, Job};
use super::{lines, splat};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers, volume, walk};
use crate::kernel::simd::vector::REGISTER;
use crate::walk::bring_longest_to;

/// Elements of up to so many bytes are slower than a run, and those of up to twice as many a little slower.
const SMALL_ELEMENT: usize = 128;

/// A run grows by this factor at a time, until it has so many bytes.
const GROWTH: usize = 8;
const RUN_BYTES: usize = 2 << 10;

/// The fewest runs that repay a second pass: if they save much, less, or little.
const FEWEST_RUNS: [usize; 3] = [4, 16, 64];

/// The job goes in parts of about this size, so that what was made is still cached when it is copied.
const PART_BYTES: usize = 256 << 10;

/// A loop with a stride of 0 in the source.
#[derive(Clone, Copy)]
struct Repeat {
    /// Its index among the job's loops.
    place: usize,
    /// How many of its steps are copied from the source. The others are copied from those.
    made: usize,
    /// How many of the job's leading loops, all before this one, leave no gap in the destination.
    inside: usize,
    /// The bytes that those cover.
    record: usize,
    /// Whether this loop continues that record without a gap, so that a run can span several of its steps.
    adjoins: bool,
}

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid, and `make` carries out any valid copy that it is given.
#[inline(always)]
pub unsafe fn try_copy(job: &mut Job, make: &dyn Fn(Job)) -> bool {
    // SAFETY: this is the caller's copy.
    job.dims.iter().any(|dim| dim.src == 0) && unsafe { try_repeat(job.at, job.size, job.dims, make) }
}

/// # Safety
///
/// That of [`try_copy`], for the [`Job`] that these make. It has a loop.
#[inline(never)] // A small copy would notice its share of the caller, or having to keep its job in memory.
unsafe fn try_repeat(at: Pointers, size: usize, dims: &mut [Dim], make: &dyn Fn(Job)) -> bool {
    if splat::suits(size, &dims[0], dims.get(1).unwrap_or(&Dim::ONCE)) {
        bring_longest_to(dims, 1, |dim| dim.extent.min(lines::SHORT_LINE));
        // SAFETY: this is the caller's copy.
        unsafe { lines::copy(Job { at, size, dims }) };
        return true;
    }
    let Some(repeat) = Repeat::find(&Job { at, size, dims }) else { return false };
    // A part has some steps of one loop, and all the steps of those before it.
    let fits = |loops: usize| size * volume(&dims[..loops]) <= PART_BYTES;
    let (inner, rest) = dims.split_at((repeat.place + 1..dims.len()).find(|&k| !fits(k + 1)).unwrap_or(dims.len()));
    let (cut, outer) = rest.split_first().unwrap_or((&Dim::ONCE, rest));
    let steps = (PART_BYTES / (size * volume(inner))).max(1);
    walk(at, outer, &mut |at| {
        for first in (0..cut.extent).step_by(steps) {
            let last = Dim { extent: steps.min(cut.extent - first), ..*cut };
            // SAFETY: this is a part of the copy, with the loops for which `repeat` was found.
            unsafe { repeat.copy(at.along(cut, first), size, inner, last, make) };
        }
    });
    true
}

impl Repeat {
    /// Of the repeats that pay, the one that leaves the smallest share of the job to be made.
    fn find(job @ &Job { size, ref dims, .. }: &Job) -> Option<Self> {
        let ((_, dense), mut best, mut most) = (job.record(), None, 1);
        for (place, dim) in dims.iter().enumerate().filter(|(_, dim)| dim.src == 0) {
            let (inside, adjoins) = (dense.min(place), place < dense);
            let record = size * volume(&dims[..inside]);
            let made = if adjoins { LINE.div_ceil(record) } else { 1 };
            let (repeat, runs) = (Self { place, made, inside, record, adjoins }, dim.extent / made);
            if runs > most && repeat.fewest_runs(size, &dims[inside]).is_some_and(|fewest| runs >= fewest) {
                (best, most) = (Some(repeat), runs);
            }
        }
        best
    }

    /// How many runs of the made steps it takes to beat a copy of each element, if any number does. The `next` loop steps from one record to another.
    fn fewest_runs(&self, size: usize, next: &Dim) -> Option<usize> {
        let (run, is_small) = (self.record * self.made, size <= SMALL_ELEMENT);
        if is_small && run >= 4 * size && run > REGISTER {
            Some(FEWEST_RUNS[0])
        } else if is_small && run >= 2 * size {
            (self.adjoins || next.dst > splat::CLOSE_BYTES as isize).then_some(FEWEST_RUNS[1])
        } else {
            // Only runs that grow are longer than such elements.
            (self.adjoins && size <= 2 * SMALL_ELEMENT).then_some(FEWEST_RUNS[2])
        }
    }

    /// # Safety
    ///
    /// That of [`try_copy`], for the job of these loops and the `last`. They start with those for which this was found.
    unsafe fn copy(self, at: Pointers, size: usize, dims: &[Dim], last: Dim, make: &dyn Fn(Job)) {
        let (Self { place, made, inside, record, adjoins }, room) = (self, &mut Dims::new());
        let (before, [repeat, after @ ..]) = dims.split_at(place) else { return };
        // Fills the room with the loops from `first` on, and this one in the place of the repeat.
        let list = |room: &mut Dims, first: usize, own: Dim, source: fn(&Dim) -> isize| {
            room.clear();
            before[first..].iter().for_each(|dim| room.push(Dim { src: source(dim), ..*dim }));
            if own.extent > 1 {
                room.push(own);
            }
            after.iter().for_each(|dim| room.push(Dim { src: source(dim), ..*dim }));
            if last.extent > 1 {
                room.push(Dim { src: source(&last), ..last });
            }
        };
        let (extent, stride) = (repeat.extent, repeat.dst);
        list(room, 0, Dim { extent: made, ..*repeat }, |dim| dim.src);
        make(Job { at, size, dims: room });
        // Each turn copies the first `in_run` steps to later ones. If that run is short, the next turn takes all that are done.
        let (mut done, mut in_run) = (made, made);
        while done < extent {
            let left = extent - done;
            in_run = in_run.min(left);
            let grows = adjoins && in_run * record < RUN_BYTES && left >= 2 * GROWTH * in_run;
            let runs =
                Dim { extent: if grows { GROWTH - 1 } else { left / in_run }, dst: stride * in_run as isize, src: 0 };
            list(room, inside, runs, |dim| dim.dst);
            let at = Pointers { dst: at.dst.wrapping_offset(done as isize * stride), src: at.dst };
            // SAFETY: the source is steps that are done, and the destination later ones, which get the same elements.
            unsafe { lines::copy(Job { at, size: in_run * record, dims: room }) };
            done += runs.extent * in_run;
            in_run = if grows { done } else { in_run };
        }
    }
}
