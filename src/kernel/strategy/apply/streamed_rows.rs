//! Running a closure along very long rows, and streaming the results.
//!
//! A source that has a single value for each row gets it repeated in a buffer. So a row is cut into pieces, which all
//! share that short buffer.

use super::batch::{Body, OPERANDS, addresses};
use super::broadcast::{PIECE, repeat};
use super::lines::{Lines, can_stream};
use super::rows::LARGEST_STAGED;
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::{Loop, Nest, footprint, volume};

/// Shorter rows would spend too long on their ends.
const SHORTEST_ROW_BYTES: usize = 4 << 10;

/// A row prefetches the next one, unless it has this many bytes or more of some source.
const ENDLESS_ROW_BYTES: usize = 64 << 10;
/// It then prefetches so far along itself.
const LEAD_BYTES: usize = 4 << 10;

/// A first piece takes the remainder of its row too, and so has up to this many elements.
const LONGEST_PIECE: usize = 2 * PIECE;

/// Whether the rows are long, and each operand has no gaps in them, or is a source with one small value for each. The
/// processor must also favour one run of stores, since others do better to take several in turns.
pub fn suits(nest: &Nest<OPERANDS>, memories: &[Memory; OPERANDS], machine: Machine) -> bool {
    let (row, first) = (nest.loops[0], memories[0]);
    let is_dense = |k: usize| row.strides[k] == memories[k].size as isize;
    let is_repeated = |k: usize| row.strides[k] == 0 && memories[k].size <= LARGEST_STAGED;
    machine.favours_one_run
        && can_stream(first.origin, first.size, machine)
        && row.extent * first.size >= SHORTEST_ROW_BYTES
        && is_dense(0)
        && (1..OPERANDS).all(|k| is_dense(k) || is_repeated(k))
}

/// # Safety
///
/// That of `apply`, for a nest that this [`suits`]. The first operand is only written, the others are only read, and none
/// has a swizzle.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn run(body: &mut Body, nest: &Nest<OPERANDS>, origins: &[*mut u8; OPERANDS], kernel: StreamKernel) {
    buffer!(buffer: OPERANDS * LONGEST_PIECE * LARGEST_STAGED);
    let (row @ Loop { extent: len, strides }, sizes) = (nest.loops[0], body.sizes);
    let repeated = || (1..OPERANDS).filter(|&k| strides[k] == 0 && sizes[k] != 0);
    let room = |k: usize| buffer.wrapping_add(k * LONGEST_PIECE * LARGEST_STAGED);
    let fetched = || (1..OPERANDS).filter(|&k| footprint(&nest.loops, k) == volume(&nest.loops)).map(|k| sizes[k]);
    let widest = fetched().fold(1, usize::max);
    let lead = match nest.loops.get(1) {
        Some(rows) if len < ENDLESS_ROW_BYTES / widest => rows.strides,
        _ => row.advance([0; OPERANDS], LEAD_BYTES / widest),
    };
    // SAFETY: the caller vouches for the first operand.
    let mut lines = unsafe { Lines::new(body, kernel, fetched()) };
    let pitches = row.advance([0; OPERANDS], PIECE);
    lines.set_pitches(pitches);
    lines.ahead.pitches = pitches;

    nest.for_each_panel(nest.start, |panel| {
        for step in 0..panel.rows.extent {
            let start = addresses(origins, panel.rows.advance(panel.start, step));
            // A store that had to wait for its line would hold up all behind it.
            prefetch(start[0].wrapping_add(len * sizes[0]));
            prefetch(start[0].wrapping_offset(panel.rows.strides[0]));
            // SAFETY: the source is an element of the operand, whose room is large enough.
            repeated().for_each(|k| unsafe { repeat(start[k], sizes[k], room(k), LONGEST_PIECE) });
            let move_to = |lines: &mut Lines, column: usize| {
                lines.start = addresses(&start, row.advance([0; OPERANDS], column));
                lines.ahead.start = addresses(&lines.start, lead);
                for k in repeated() {
                    lines.start[k] = room(k).wrapping_add(column.min(PIECE) * sizes[k]);
                    lines.ahead.start[k] = room(k);
                }
            };
            let first = PIECE + len % PIECE;
            // SAFETY: the pieces make up the row, and each is a line long or more. A room has the first piece, or
            // a later one with as many elements before it.
            unsafe {
                move_to(&mut lines, 0);
                lines.begin([first, 1]);
                move_to(&mut lines, first);
                lines.resume([PIECE, (len - first) / PIECE]);
                move_to(&mut lines, len - PIECE);
                lines.finish([PIECE, 1]);
            }
        }
    });
}
