//! Running a closure on a lone matrix that stays in the nearest caches, with some of its sources staged in a buffer.
//!
//! Choosing tiles and planning their copies takes as long as a thousand elements do. So each source is staged by a plain
//! copy, in strips of whole rows.

use super::batch::{Batch, Body, OPERANDS, Stepping};
use super::pieces::Pieces;
use super::rows::{LARGEST_STAGED, moving};
use super::shapes::STREAMS;
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::strategy::copy::copy_within_caches;
use crate::kernel::strategy::copy::small::MOST_ROWS;
use crate::walk::{Access, Loop, Panel};

/// The most bytes that are staged at once.
pub const BUFFER_BYTES: usize = 60 << 10;
/// Each page of a buffer on the stack is touched before it is used, which a small job would notice.
const SMALL_BUFFER_BYTES: usize = 7 << 10;

/// For each of the machine's `few_elements`: the elements that do not repay the choice of tiles, and the bytes in all
/// the operands of a broad matrix that do not.
const TILING_COST: usize = 11;
const NEAR_BYTES: usize = 480;

/// A strip stages about so many bytes, which leaves the nearest cache room for the other operands. It has a multiple of so
/// many rows, which is what the widest transposing block takes.
const STRIP_BYTES: usize = 16 << 10;
const STRIP_ROWS: usize = 32;

/// Calls `run` with room for up to [`BUFFER_BYTES`], which starts on a cache line.
#[inline(always)]
pub fn with_room(bytes: usize, run: &mut dyn FnMut(*mut u8)) {
    if bytes <= SMALL_BUFFER_BYTES { with_buffer::<SMALL_BUFFER_BYTES>(run) } else { with_buffer::<BUFFER_BYTES>(run) }
}

/// Whether strips beat any tiles on a lone matrix.
#[inline(always)]
pub fn beats_tiles(Panel { row, rows, .. }: &Panel<OPERANDS>, sizes: &[usize; OPERANDS]) -> bool {
    let (elements, few) = (row.extent * rows.extent, Machine::few_elements());
    // Longer rows need a plan for each copy, and narrow matrices have tiles of their own.
    let most_bytes = few.saturating_mul(NEAR_BYTES) >> u32::from(row.extent > MOST_ROWS);
    let is_near = || row.extent.min(rows.extent) > STREAMS && elements.saturating_mul(sizes.iter().sum()) <= most_bytes;
    elements <= few.saturating_mul(TILING_COST) || is_near()
}

/// Returns false, with nothing done, if an operand with gaps in its rows is not just read, or the buffer is too small.
///
/// # Safety
///
/// That of `apply`: the panel is not empty, its offsets count bytes from `origins`, and each operand may be used as `access` says.
pub unsafe fn try_run(
    origins: &[*mut u8; OPERANDS],
    Panel { start, row, rows }: &Panel<OPERANDS>,
    access: &[Access],
    Body { sizes, visit, .. }: &mut Body,
) -> bool {
    let (operands, moving) = (access.len(), moving(core::slice::from_ref(row), sizes[0]));
    let is_staged = |k: usize| k < moving && row.strides[k] != sizes[k] as isize;
    let mut row_bytes = 0;
    for k in (0..operands).filter(|&k| is_staged(k)) {
        if access[k] != Access::Read || !(1..=LARGEST_STAGED).contains(&sizes[k]) {
            return false;
        }
        row_bytes += sizes[k] * row.extent;
    }
    let strips = if row_bytes * rows.extent <= STRIP_BYTES {
        Pieces::one(rows.extent)
    } else {
        Pieces::new(rows.extent, (STRIP_BYTES / row_bytes).max(1).next_multiple_of(STRIP_ROWS), STRIP_ROWS, None)
    };
    let bytes = row_bytes * strips.longest() + operands * LINE;
    if bytes > BUFFER_BYTES {
        return false;
    }
    let is_held = sizes[moving..].iter().any(|&size| size != 0);
    with_room(bytes, &mut |start_of_room| {
        let stepping = if is_held { Stepping::Held } else { Stepping::Unit };
        let mut batch = Batch { start: [core::ptr::null_mut(); OPERANDS], row: Loop::ONCE, rows: Loop::ONCE, stepping };
        for (first, height) in strips.iter() {
            let (mut room, mut is_one_row) = (start_of_room, true);
            for k in 0..operands {
                let mut corner = origins[k].wrapping_offset(start[k] + rows.strides[k] * first as isize);
                let (size, mut step, mut pitch) = (sizes[k], row.strides[k], rows.strides[k]);
                if is_staged(k) {
                    // One row serves for all, if they are the same.
                    let (copies, row_bytes) = (if pitch == 0 { 1 } else { height }, size * row.extent);
                    let along = Dim { extent: row.extent, src: step, dst: size as isize };
                    let down = Dim { extent: copies, src: pitch, dst: row_bytes as isize };
                    // SAFETY: this is a part of a source that may be read, and `bytes` counts its room.
                    unsafe { copy_within_caches(Pointers { dst: room, src: corner }, size, &along, &down) };
                    (corner, step, pitch) = (room, along.dst, if pitch == 0 { 0 } else { down.dst });
                    room = room.wrapping_add((row_bytes * copies).next_multiple_of(LINE));
                }
                (batch.start[k], batch.row.strides[k], batch.rows.strides[k]) = (corner, step, pitch);
                is_one_row &= step.wrapping_mul(row.extent as isize) == pitch;
            }
            (batch.row.extent, batch.rows.extent) =
                if is_one_row { (row.extent * height, 1) } else { (row.extent, height) };
            visit(&batch);
        }
    });
    true
}
