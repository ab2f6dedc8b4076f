//! The plain strategy: nested loops in the destination's order, with no blocking.

use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr;

use super::job::Job;
use super::{mirror, splat};
use crate::kernel::arch::in_wide;
use crate::kernel::machine::{LEAST_FAR_BYTES, Machine};
use crate::kernel::simd::cache::{PAGE, collides, useful_steps};
use crate::kernel::simd::dim::{Dim, Pointers, volume, walk};
use crate::kernel::simd::element::{Class, Exactly, for_each_register, for_size};
use crate::kernel::simd::hints::{in_register, opaque};
use crate::kernel::simd::pacing::pace;
use crate::kernel::simd::spacing::Even;
use crate::kernel::simd::vector::{LANE, REGISTER};

/// A loop this long pays for its own set-up.
pub const LONG_LINE: usize = 16;
/// In a small copy, a shorter loop than this gives its place to a longer one.
pub const SHORT_LINE: usize = LONG_LINE / 2;

/// So few columns are copied one at a time, in strips of so many rows, which stay in the nearest cache.
const FEW_COLUMNS: usize = 4;
const STRIP_ROWS: usize = 128;

/// Choosing another strategy and setting it up cost as much as plain loops over this many times the machine's `few_elements`.
const PLANNING_COST: usize = 4;

/// A plan gains little on a copy with gaps, which so stays in plain loops for up to this many times as many elements.
const GAPS_FACTOR: usize = 8;

/// For so many bytes, a `memcpy` such as glibc 2.36's is one `rep movsb`. On Zen 3, that takes 15 to 30 times as
/// long if the destination starts just a few bytes further into its page than the source. Two arrays of whole pages that
/// were allocated in turn lie so.
const STRING_MOVE_BYTES: Range<usize> = 2 << 10..1 << 20;
const STALLING_LEADS: Range<usize> = 1..32;

/// A copy of no more elements is best left to [`copy_few`].
#[inline(always)]
pub fn most_unplanned() -> usize {
    Machine::few_elements().saturating_mul(PLANNING_COST)
}

/// Whether a copy of so many elements of this size is that small, and also stays in the caches of any processor.
#[inline(always)]
pub fn is_few(elements: usize, size: usize) -> bool {
    elements <= most_unplanned() && elements.saturating_mul(size) < LEAST_FAR_BYTES
}

/// Whether a larger copy is left to it too, since one side has gaps between all its elements. The loops are in the destination's order.
pub fn is_few_for_its_gaps(size: usize, dims: &[Dim]) -> bool {
    let ([line @ Dim { extent: LONG_LINE.., .. }, ..], 1 | 2 | 4 | 8) = (dims, size) else { return false };
    let step = line.src.unsigned_abs();
    let shortest_step = dims.iter().map(|dim| dim.src.unsigned_abs()).fold(step, usize::min);
    // A plan makes a repeated part only once.
    let has_gaps = shortest_step != 0 && (line.dst != size as isize || shortest_step != size);
    // It gains more, the more elements one load takes.
    let most = most_unplanned().saturating_mul(if step >= LANE { GAPS_FACTOR.min(4 * size) } else { size.max(2) });
    has_gaps && volume(dims) <= most && !dims.iter().any(|dim| collides(dim.extent, &[dim.dst, dim.src]))
}

/// Whether [`copy_few`] finds an inner loop that is not short, and stays cached.
pub fn has_cached_line(dims: &[Dim]) -> bool {
    let candidates = if let [Dim { extent: SHORT_LINE.., .. }, ..] = dims { &dims[..1] } else { dims };
    candidates.iter().any(|dim| useful_steps(dim.extent, &[dim.dst, dim.src]) >= SHORT_LINE)
}

/// # Safety
///
/// The copy is valid.
#[inline(always)]
pub unsafe fn copy(Job { at, size, dims }: Job) {
    let [line, lines, planes] = [0, 1, 2].map(|place| dims.get(place).unwrap_or(&Dim::ONCE));
    let kernel = kernel_for(size, line, lines);
    // SAFETY: each call covers a part of the job, with the kernel for its size.
    let mut copy_planes =
        |at: Pointers| (0..planes.extent).for_each(|i| unsafe { kernel(at.along(planes, i), size, line, lines) });
    match dims.get(3..) {
        None | Some([]) => copy_planes(at),
        Some(outer) => walk(at, outer, &mut copy_planes),
    }
}

/// [`copy`], for a small job. Long loops that stay cached take the place of short inner ones.
///
/// # Safety
///
/// The copy is valid.
#[inline(always)]
pub unsafe fn copy_few(job: Job) {
    for place in 0..job.dims.len().min(2) {
        if job.dims[place].extent < SHORT_LINE {
            let beats =
                |dim: &Dim, best: &Dim| dim.extent > best.extent && useful_steps(dim.extent, &[dim.dst, dim.src]) > 1;
            let longest = (place + 1..job.dims.len())
                .fold(place, |best, k| if beats(&job.dims[k], &job.dims[best]) { k } else { best });
            (job.dims[place], job.dims[longest]) = (job.dims[longest].word_by_word(), job.dims[place].word_by_word());
        }
    }
    // SAFETY: these are the same loops.
    unsafe { copy(job) }
}

/// Whether [`copy_columns`] beats a short loop along each row. Rows that lie further apart wait for memory either way.
#[inline(always)]
pub fn suits_columns(row: &Dim, rows: &Dim) -> bool {
    row.extent <= FEW_COLUMNS
        && rows.extent >= LONG_LINE
        && rows.dst.unsigned_abs().max(rows.src.unsigned_abs()) <= REGISTER
}

/// Copies a matrix a column at a time, in strips of rows that stay cached.
///
/// # Safety
///
/// `size` is not 0, both loops have steps, and the copy over them is valid.
pub unsafe fn copy_columns(at: Pointers, size: usize, row: &Dim, rows: &Dim) {
    for first in (0..rows.extent).step_by(STRIP_ROWS) {
        let strip = Dim { extent: STRIP_ROWS.min(rows.extent - first), ..*rows };
        // SAFETY: the strips make up the copy.
        unsafe { copy_two_loops(at.along(rows, first), size, &strip, row) };
    }
}

/// # Safety
///
/// `size` is not 0, both loops have steps, and the copy over them is valid.
#[inline]
pub unsafe fn copy_two_loops(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    // SAFETY: the caller promises a valid copy, and this is the kernel for its size.
    unsafe { kernel_for(size, line, lines)(at, size, line, lines) }
}

type Kernel = unsafe fn(Pointers, usize, &Dim, &Dim);

/// What copies these two loops of elements of this size, which is not 0.
#[inline(always)]
fn kernel_for(size: usize, line: &Dim, lines: &Dim) -> Kernel {
    if Machine::paces(line.extent, line.dst, size) {
        copy_pacing_elements
    } else if Machine::paces(lines.extent, lines.dst, written_span(line)) {
        copy_pacing_lines
    } else {
        unpaced_kernel(size)
    }
}

#[inline(always)]
fn written_span(line: &Dim) -> usize {
    line.extent.saturating_mul(line.dst.unsigned_abs())
}

/// # Safety
///
/// That of [`copy_two_loops`].
unsafe fn copy_pacing_elements(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    let kernel = unpaced_kernel(size);
    for at in (0..lines.extent).map(|i| at.along(lines, i)) {
        // SAFETY: these are some elements of one line.
        pace(Even { first: at.dst, pitch: line.dst, count: line.extent }, size, |first, extent| unsafe {
            kernel(at.along(line, first), size, &Dim { extent, ..*line }, &Dim::ONCE)
        });
    }
}

/// # Safety
///
/// That of [`copy_two_loops`].
unsafe fn copy_pacing_lines(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    let kernel = unpaced_kernel(size);
    // SAFETY: these are some of the lines.
    pace(Even { first: at.dst, pitch: lines.dst, count: lines.extent }, written_span(line), |first, extent| unsafe {
        kernel(at.along(lines, first), size, line, &Dim { extent, ..*lines })
    });
}

#[inline(always)]
fn unpaced_kernel(size: usize) -> Kernel {
    match size {
        _ if size <= REGISTER || cfg!(not(has_vectors)) => for_size!(copy_lines, size),
        // On these, a call of `memcpy` for each takes up to twice as long as a loop in vectors.
        ..=PAGE => copy_runs,
        _ => copy_long_runs,
    }
}

/// `memcpy`, except where that is known to be slow.
///
/// # Safety
///
/// The copy of so many bytes is valid.
#[inline(always)]
pub unsafe fn copy_run(at: Pointers, bytes: usize) {
    let lead = at.dst.addr().wrapping_sub(at.src.addr()) % PAGE;
    let stalls = STRING_MOVE_BYTES.contains(&bytes) && STALLING_LEADS.contains(&lead);
    // SAFETY: both make the caller's copy, and one that stalls is long enough.
    unsafe {
        if cfg!(all(has_vectors, target_arch = "x86_64")) && stalls {
            copy_in_vectors(at, bytes);
        } else {
            ptr::copy_nonoverlapping(at.src, at.dst, bytes);
        }
    }
}

/// # Safety
///
/// The copy of so many bytes is valid, and they fill two registers or more.
#[cold]
unsafe fn copy_in_vectors(at: Pointers, bytes: usize) {
    let head = at.dst.addr().wrapping_neg() % REGISTER;
    // SAFETY: the first register covers the head, and the rest fills one or more.
    unsafe {
        Exactly::<REGISTER>::copy(at, REGISTER);
        copy_runs(at.offset(head as isize, head as isize), bytes - head, &Dim::ONCE, &Dim::ONCE);
    }
}

/// # Safety
///
/// The copy over the two loops is valid.
unsafe fn copy_long_runs(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    for at in (0..lines.extent).map(|i| at.along(lines, i)) {
        // SAFETY: each run is an element of the copy.
        (0..line.extent).for_each(|i| unsafe { copy_run(at.along(line, i), size) });
    }
}

/// # Safety
///
/// `size` is at least [`REGISTER`], and the copy over the two loops is valid.
unsafe fn copy_runs(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    let last = size - REGISTER;
    in_wide(
        &mut (),
        #[inline(always)]
        move |()| {
            let (line, lines) = (line.word_by_word(), lines.word_by_word());
            for at in (0..lines.extent).map(|i| at.along(&lines, i)) {
                let mut next = at;
                for _ in 0..line.extent {
                    // If the compiler could see this step, it would unroll the loop, which a few runs do not repay.
                    let run = next;
                    next = Pointers { dst: opaque(run.dst), src: opaque(run.src.cast_mut()) }.along(&line, 1);
                    // SAFETY: no piece starts after the last, which ends with the element.
                    for_each_register(last, |done| unsafe {
                        Exactly::<REGISTER>::copy(run.offset(done as isize, done as isize), REGISTER)
                    });
                }
            }
        },
    );
}

/// # Safety
///
/// `size` is in class `C`, both loops have steps, and the copy over them is valid.
unsafe fn copy_lines<C: Class>(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    debug_assert!(line.extent != 0 && lines.extent != 0);
    if let Some(splat) = splat::kernel_along(line, size) {
        // SAFETY: the line is whole elements without gaps, of the kernel's size.
        return unsafe { splat(at, line.extent * size, lines) };
    }
    if let Some(mirror) = mirror::kernel_along(line, size) {
        // SAFETY: the line fills a register, runs backwards in the source, and has no gaps. Its elements have the kernel's size.
        return unsafe { mirror(at, line.extent * size, lines) };
    }
    let (line, lines) = (line.word_by_word(), lines.word_by_word());
    for i in 0..lines.extent {
        let at = at.along(&lines, i);
        // SAFETY: every arm copies this one line.
        unsafe {
            match C::SIZE {
                None if (size, line.src, line.dst) == (3, 3, 4) => spread_triples(at, line.extent),
                // Each element takes two moves, and four elements would have more offsets than x86 has registers.
                None if cfg!(target_arch = "x86_64") => copy_line::<C>(at, size, line.extent, line.dst, line.src),
                _ => {
                    let (fours, rest) = (line.extent / 4, line.extent % 4);
                    (0..fours).for_each(|four| copy_line::<C>(at.along(&line, 4 * four), size, 4, line.dst, line.src));
                    copy_line::<C>(at.along(&line, 4 * fours), size, rest, line.dst, line.src);
                }
            }
        }
    }
}

/// # Safety
///
/// `size` is in class `C`, and the copy of `len` elements with these strides is valid.
#[inline(always)]
unsafe fn copy_line<C: Class>(at: Pointers, size: usize, len: usize, dst: isize, src: isize) {
    for i in 0..len as isize {
        // SAFETY: this is element `i` of the line.
        unsafe { C::copy(at.offset(i * dst, i * src), size) }
    }
}

/// Writes three bytes of each four. Each element takes two stores, which set the pace only if one load serves two elements.
///
/// # Safety
///
/// The copy of `len` elements of 3 bytes is valid, if they adjoin in the source and are 4 bytes apart in the destination.
unsafe fn spread_triples(at: Pointers, len: usize) {
    let (line, fours) = (Dim { extent: len, src: 3, dst: 4 }, len.saturating_sub(1) / 4);
    // SAFETY: a load takes two elements and the start of the next, since the last element is left to the tail.
    unsafe {
        for four in 0..fours {
            for pair in [4 * four, 4 * four + 2].map(|step| at.along(&line, step)) {
                let word = in_register(pair.src.cast::<MaybeUninit<u64>>().read_unaligned());
                ptr::copy_nonoverlapping(word.as_ptr().cast(), pair.dst, 3);
                ptr::copy_nonoverlapping(word.as_ptr().cast::<u8>().add(3), pair.dst.offset(line.dst), 3);
            }
        }
        for step in 4 * fours..len {
            Exactly::<3>::copy(at.along(&line, step), 3);
        }
    }
}
