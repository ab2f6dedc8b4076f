//! Running a closure along long rows, in each of which some sources have a single value, such as a bias for each plane.
//!
//! Unless the closure can hold those sources still, as it can the last ones, it needs the value repeated in a buffer.
//! A row is cut into pieces, which all share one short buffer.

use super::batch::{Batch, Body, OPERANDS, addresses};
use super::rows::LARGEST_STAGED;
use crate::kernel::buffer::buffer;
use crate::kernel::operand::Memory;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::strategy::copy::copy_two_loops;
use crate::walk::{Loop, Nest};

/// Elements in a piece.
const PIECE: usize = 128;

/// Shorter rows are repeated whole, many at a time.
pub const SHORTEST_ROW: usize = 2 * PIECE;

/// # Safety
///
/// No operand has a swizzle. Each that is `repeated` is only read, has a stride of 0 in the nest's first
/// loop, and has elements of 1 to `LARGEST_STAGED` bytes.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn run(body: &mut Body, nest: &Nest<OPERANDS>, memories: &[Memory; OPERANDS], repeated: [bool; OPERANDS]) {
    buffer!(buffer: OPERANDS * PIECE * LARGEST_STAGED);
    let (whole, unit) = (nest.loops[0], body.sizes.map(|size| size as isize));
    let row =
        Loop { extent: PIECE, strides: core::array::from_fn(|k| if repeated[k] { unit[k] } else { whole.strides[k] }) };
    let pieces = Loop { extent: whole.extent / PIECE, ..whole.scaled([PIECE; OPERANDS]) };
    let origins = memories.map(|memory| memory.origin);
    nest.for_each_panel(nest.start, |panel| {
        for step in 0..panel.rows.extent {
            let mut start = addresses(&origins, panel.rows.advance(panel.start, step));
            for k in (0..OPERANDS).filter(|&k| repeated[k]) {
                let room = buffer.wrapping_add(k * PIECE * LARGEST_STAGED);
                // SAFETY: the source is an element of the operand, whose part of the buffer has room for a piece.
                unsafe { repeat(start[k], body.sizes[k], room, PIECE) };
                start[k] = room;
            }
            (body.visit)(&Batch::new(start, row, pieces, body.sizes));
            let done = pieces.advance([0; OPERANDS], pieces.extent);
            let (start, extent) = (addresses(&start, done), whole.extent % PIECE);
            (body.visit)(&Batch::new(start, Loop { extent, ..row }, Loop::ONCE, body.sizes));
        }
    });
}

/// Writes an element to `room`, so many times over.
///
/// # Safety
///
/// The element has `size` bytes, at least one, and may be read. The room may be written.
pub unsafe fn repeat(element: *const u8, size: usize, room: *mut u8, times: usize) {
    let copies = Dim { extent: times, dst: size as isize, src: 0 };
    // SAFETY: the caller vouches for both sides.
    unsafe { copy_two_loops(Pointers { dst: room, src: element }, size, &copies, &Dim::ONCE) }
}
