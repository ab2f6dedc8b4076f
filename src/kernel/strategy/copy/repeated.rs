//! The strategy for a part that a stride of 0 repeats, such as one colour for a whole row, or one row for several.
//!
//! That part is made once, from however short or scattered elements, and then copied onwards in ever longer runs.

use super::job::{Dims, Job};
use super::{lines, splat};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers, volume, walk};
use crate::kernel::simd::vector::REGISTER;
use crate::walk::bring_longest_to;

/// Larger elements are copied as fast as any run.
const LARGEST_ELEMENT: usize = 256;

/// A run grows by this factor at a time, until it has so many bytes.
const GROWTH: usize = 8;
const RUN_BYTES: usize = 2 << 10;

/// A run that fills no register gains little, so it takes this many repeats to pay.
const MANY_REPEATS: usize = 16;

/// The job goes in parts of about this size, so that what was made is still cached when it is copied.
const PART_BYTES: usize = 256 << 10;

/// A loop with a stride of 0 in the source, of which only the first steps are `made` from there.
#[derive(Clone, Copy)]
struct Repeat {
    place: usize,
    made: usize,
    /// How many of the loops before it leave no gap in the destination, and their bytes.
    inside: usize,
    record: usize,
    /// Whether its own steps leave none either, so that a run can have several.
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
    let Some(repeat) = Repeat::find(size, dims) else { return false };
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
    /// The one that leaves the least to make.
    fn find(size: usize, dims: &[Dim]) -> Option<Self> {
        let (mut best, mut most, mut inside, mut record) = (None, 1, 0, size);
        for (place, dim) in dims.iter().enumerate() {
            let adjoins = inside == place && dim.dst == record as isize;
            if dim.src == 0 {
                let made = if adjoins { LINE.div_ceil(record) } else { 1 };
                let (run, repeats) = (record * made, dim.extent / made);
                let pays = match run / size {
                    4.. if run > REGISTER && size <= LARGEST_ELEMENT / 2 => repeats >= 4,
                    2.. if size <= LARGEST_ELEMENT / 2 => {
                        repeats >= MANY_REPEATS && (adjoins || dim.dst > splat::CLOSE_BYTES as isize)
                    }
                    _ => adjoins && repeats >= 4 * MANY_REPEATS,
                };
                if pays && repeats > most {
                    (best, most) = (Some(Self { place, made, inside, record, adjoins }), repeats);
                }
            }
            if adjoins {
                (inside, record) = (place + 1, record * dim.extent);
            }
        }
        best.filter(|_| size <= LARGEST_ELEMENT)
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
