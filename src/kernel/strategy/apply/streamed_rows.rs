//! Running a closure along long rows, and streaming the results.

use super::batch::{Body, MOVING, OPERANDS, addresses};
use super::broadcast::repeat;
use super::lines::{Lines, can_stream, fetched_sizes};
use super::rows::LARGEST_STAGED;
use super::traffic::permutes_rows;
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::{LINE, PAGE};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::{Loop, Nest};

/// Shorter rows would spend too long on their ends.
const SHORTEST_ROW_BYTES: usize = 1 << 10;

/// Rows that a source has in another order each lie on another page. Blocks take several from each, which pays
/// for rows of under so many bytes.
fn shortest_permuted_bytes(machine: &Machine) -> usize {
    if machine.has_deep_queues { PAGE } else { 3 * SHORTEST_ROW_BYTES / 2 }
}

/// A row prefetches the next one, unless it has this many bytes or more of some source.
const ENDLESS_ROW_BYTES: usize = 64 << 10;
/// It then prefetches so far along itself.
const LEAD_BYTES: usize = 4 << 10;

/// Room for a source's one value for a row, as often as a line may have elements.
const REPEATED_BYTES: usize = LINE * LARGEST_STAGED;

/// Whether the rows are long, and each operand has no gaps in them, or is a later source with one small value for each.
pub fn suits(nest: &Nest<OPERANDS>, memories: &[Memory; OPERANDS], machine: Machine) -> bool {
    let (row, first) = (nest.loops[0], memories[0]);
    let is_dense = |k: usize| row.strides[k] == memories[k].size as isize;
    let is_repeated = |k: usize| k >= MOVING && row.strides[k] == 0 && memories[k].size <= LARGEST_STAGED;
    let is_permuted = (1..OPERANDS).any(|k| permutes_rows(&nest.loops, k, &machine));
    can_stream(first.origin, first.size, machine)
        && row.extent * first.size >= if is_permuted { shortest_permuted_bytes(&machine) } else { SHORTEST_ROW_BYTES }
        && is_dense(0)
        && (1..OPERANDS).all(|k| is_dense(k) || is_repeated(k))
}

/// # Safety
///
/// That of `apply`, for a nest that this [`suits`]. The first operand is only written, the others are only read, and none
/// has a swizzle.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn run(
    body: &mut Body,
    nest: &Nest<OPERANDS>,
    origins: &[*mut u8; OPERANDS],
    kernel: StreamKernel,
    machine: &Machine,
) {
    buffer!(buffer: OPERANDS * REPEATED_BYTES);
    let (row @ Loop { extent: len, strides }, sizes) = (nest.loops[0], body.sizes);
    let widest = fetched_sizes(&nest.loops, sizes).fold(1, usize::max);
    let is_endless = len >= ENDLESS_ROW_BYTES / widest;
    // SAFETY: the caller vouches for the first operand.
    let mut lines = unsafe { Lines::new(body, kernel, &nest.loops, strides, machine) };

    let mut run = |start: [isize; OPERANDS], next: [isize; OPERANDS]| {
        lines.start = addresses(origins, start);
        lines.ahead.start = addresses(origins, if is_endless { row.advance(start, LEAD_BYTES / widest) } else { next });
        // The ends of a row are stored as usual, and a store that had to wait for its line would hold up all behind it.
        prefetch(lines.start[0].wrapping_add(len * sizes[0]));
        prefetch(origins[0].wrapping_offset(next[0]));
        for k in (MOVING..OPERANDS).filter(|&k| strides[k] == 0 && sizes[k] != 0) {
            let room = buffer.wrapping_add(k * REPEATED_BYTES);
            // SAFETY: the source is an element of the operand, whose room is large enough.
            unsafe { repeat(Pointers { dst: room, src: lines.start[k] }, sizes[k], LINE / sizes[0], &Dim::ONCE) };
            lines.start[k] = room;
        }
        // SAFETY: this is a whole row, and is longer than a line.
        unsafe {
            lines.begin([len, 1]);
            lines.finish([len, 1]);
        }
    };
    let mut pending = None;
    nest.for_each_panel(nest.start, |panel| {
        for next in (0..panel.rows.extent).map(|step| panel.rows.advance(panel.start, step)) {
            pending.replace(next).into_iter().for_each(|start| run(start, next));
        }
    });
    pending.into_iter().for_each(|last| run(last, last));
}
