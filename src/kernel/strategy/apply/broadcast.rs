//! Running a closure along rows, in each of which some sources have a single value, such as a bias for each plane.
//!
//! Unless the closure can hold those sources still, as it can the last ones, it needs the value repeated in a buffer.
//! That is done for several rows at a time. A long row is cut into pieces, which all share one short run of the buffer.

use super::batch::{Batch, Body, OPERANDS, addresses};
use super::rows::LARGEST_STAGED;
use crate::kernel::buffer::buffer;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::strategy::copy::copy_two_loops;
use crate::walk::{Loop, Nest, Panel};

/// Elements in a piece.
const PIECE: usize = 128;

/// The buffer holds a piece of any operands, and stays in the nearest cache.
const ROOM: usize = OPERANDS * PIECE * LARGEST_STAGED;

/// To repeat a value over so many bytes takes less time than a call of the closure for each row.
const WHOLE_BYTES: usize = 1 << 10;

/// Shorter rows, and panels of fewer elements, do not repay their calls.
const SHORTEST_ROW: usize = 16;
const SMALLEST_PANEL: usize = 8 * PIECE;

/// Whether this is faster than [`blocked`](super::blocked). That wins on short rows whose values come round again in an outer
/// loop, since it stages those only once.
pub fn suits(loops: &[Loop<OPERANDS>], repeated: [bool; OPERANDS]) -> bool {
    let has_new_values = |each: &Loop<OPERANDS>| (0..OPERANDS).any(|k| repeated[k] && each.strides[k] != 0);
    match loops {
        [row, ..] if row.extent >= 2 * PIECE => true,
        [row, rows, ..] => {
            row.extent >= SHORTEST_ROW
                && row.extent * rows.extent >= SMALLEST_PANEL
                && loops[1..].iter().all(has_new_values)
        }
        _ => false,
    }
}

/// # Safety
///
/// No operand has a swizzle. At least one is `repeated`. Each of those is only read, has a stride of 0 in the nest's first
/// loop, and has elements of 1 to `LARGEST_STAGED` bytes.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn run(body: &mut Body, nest: &Nest<OPERANDS>, memories: &[Memory; OPERANDS], repeated: [bool; OPERANDS]) {
    buffer!(buffer: ROOM + OPERANDS * LINE);
    let (whole, sizes, origins) = (nest.loops[0], body.sizes, memories.map(|memory| memory.origin));
    let staged = || (0..OPERANDS).filter(|&k| repeated[k]);
    let step_bytes: usize = staged().map(|k| sizes[k]).sum();
    // A short row is repeated whole. A long one has any length at all if the results have no bytes.
    let is_whole = whole.extent.saturating_mul(step_bytes) <= if whole.extent < 2 * PIECE { ROOM } else { WHOLE_BYTES };
    let width = if is_whole { whole.extent } else { PIECE };
    let height = ROOM / (width * step_bytes);
    let mut row = Loop { extent: width, ..whole };
    staged().for_each(|k| row.strides[k] = sizes[k] as isize);
    let pieces = Loop { extent: whole.extent / width, ..whole.scaled([width; OPERANDS]) };
    let rest = Loop { extent: whole.extent % width, ..row };
    let mut along_row = Batch::new(origins, row, pieces, sizes);
    nest.for_each_panel(nest.start, |&Panel { start, rows, .. }| {
        for first in (0..rows.extent).step_by(height) {
            let (mut start, mut room) = (addresses(&origins, rows.advance(start, first)), buffer);
            let mut group = Loop { extent: height.min(rows.extent - first), ..rows };
            for k in staged() {
                let values = Dim { extent: group.extent, src: rows.strides[k], dst: (width * sizes[k]) as isize };
                // SAFETY: the sources are elements of the operand. The buffer has room for `height` rows of each that is repeated.
                unsafe { repeat(Pointers { dst: room, src: start[k] }, sizes[k], width, &values) };
                (start[k], group.strides[k]) = (room, values.dst);
                room = room.wrapping_add((height * width * sizes[k]).next_multiple_of(LINE));
            }
            if is_whole {
                let Panel { row, rows, .. } = Panel { start: [0; OPERANDS], row, rows: group }.merged();
                (body.visit)(&Batch::new(start, row, rows, sizes));
                continue;
            }
            for step in 0..group.extent {
                (0..OPERANDS)
                    .for_each(|k| along_row.start[k] = start[k].wrapping_offset(step as isize * group.strides[k]));
                (body.visit)(&along_row);
            }
            if rest.extent != 0 {
                let start = addresses(&start, pieces.advance([0; OPERANDS], pieces.extent));
                (body.visit)(&Batch::new(start, rest, group, sizes));
            }
        }
    });
}

/// Writes the element at each step of `values` so many times over.
///
/// # Safety
///
/// The elements have `size` bytes, at least one, and that copy is valid.
pub unsafe fn repeat(at: Pointers, size: usize, times: usize, values: &Dim) {
    // SAFETY: the caller vouches for both sides.
    unsafe { copy_two_loops(at, size, &Dim { extent: times, dst: size as isize, src: 0 }, values) }
}
