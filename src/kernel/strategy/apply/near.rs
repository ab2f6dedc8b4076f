//! Running a closure on a small lone matrix, with some of its sources staged in a buffer.
//!
//! Choosing tiles and planning their copies takes as long as a thousand elements do. So each source is staged by a plain
//! copy, in strips of whole rows.

use super::batch::{Batch, Body, OPERANDS, SHORT_ROW, Stepping};
use super::pieces::Pieces;
use super::rows::{LARGEST_STAGED, moving};
use super::shapes::is_short;
use super::stages::{BUFFER_BYTES, with_room};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, LONG_RUN, WAYS, is_spread};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::strategy::copy::copy_within_caches;
use crate::kernel::strategy::copy::small::MOST_ROWS;
use crate::walk::{Access, Loop, Panel};

/// The most bytes of its sources that a matrix may have staged in all. Each has one or more, so that bounds its elements too.
pub const MOST_STAGED: usize = 48 << 10;

/// As multiples of the machine's `few_elements`: the elements that do not repay the choice of tiles, and the bytes in all
/// the operands of a broad matrix that do not.
const ELEMENTS_FACTOR: usize = 11;
const BYTES_FACTOR: usize = 480;

/// A strip stages about so many bytes, which leaves the nearest cache room for the other operands. But it has at least so
/// many rows, which the widest transposing block takes.
const STRIP_BYTES: usize = 16 << 10;
const STRIP_ROWS: usize = 32;

/// Whether strips beat any tiles on a lone matrix.
#[inline(always)]
pub fn beats_tiles(Panel { row, rows, .. }: &Panel<OPERANDS>, sizes: &[usize; OPERANDS]) -> bool {
    let (elements, few) = (row.extent * rows.extent, Machine::few_elements());
    if elements <= few.saturating_mul(ELEMENTS_FACTOR) {
        return true;
    }
    // Each strip's copy needs a plan if the rows are long, or if single bytes collide.
    let bytes_collide = (1..OPERANDS).any(|k| sizes[k] == 1 && !is_spread(row.strides[k], WAYS));
    let most_bytes = few.saturating_mul(BYTES_FACTOR)
        / if bytes_collide {
            3
        } else if row.extent > MOST_ROWS {
            2
        } else {
            1
        };
    // Narrow matrices have tiles of their own.
    elements.saturating_mul(sizes.iter().sum()) <= most_bytes && !is_short(row.extent.min(rows.extent), sizes)
}

/// Returns false, with nothing done, if an operand with gaps in its rows is not just read, or they have too many bytes, or are
/// short and lie apart.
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
    // One row serves for all if they are the same, unless that would keep many short rows from being joined.
    let has_one_row = |k: usize| rows.strides[k] == 0 && (row.strides[k] == 0 || row.extent * sizes[k] >= LONG_RUN);
    let (mut row_bytes, mut once_bytes) = (0, 0);
    for k in (0..operands).filter(|&k| is_staged(k)) {
        if access[k] != Access::Read || !(1..=LARGEST_STAGED).contains(&sizes[k]) || row.extent > MOST_STAGED {
            return false;
        }
        *(if has_one_row(k) { &mut once_bytes } else { &mut row_bytes }) += sizes[k] * row.extent;
    }
    // Short rows are slow unless they can be joined.
    let adjoins = |k: usize| row.strides[k].wrapping_mul(row.extent as isize) == rows.strides[k];
    if row.extent < SHORT_ROW && !(0..operands).all(|k| is_staged(k) || adjoins(k)) {
        return false;
    }
    let all_bytes = row_bytes.saturating_mul(rows.extent);
    if all_bytes.saturating_add(once_bytes) > MOST_STAGED {
        return false;
    }
    let strips = if all_bytes <= STRIP_BYTES {
        Pieces::one(rows.extent)
    } else {
        Pieces::new(rows.extent, (STRIP_BYTES / row_bytes).max(1).next_multiple_of(STRIP_ROWS), STRIP_ROWS, None)
    };
    const { assert!(MOST_STAGED + OPERANDS * LINE <= BUFFER_BYTES) };
    let bytes = once_bytes + row_bytes * strips.longest() + operands * LINE;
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
                    let (copies, row_bytes) = (if has_one_row(k) { 1 } else { height }, size * row.extent);
                    let along = Dim { extent: row.extent, src: step, dst: size as isize };
                    let down = Dim { extent: copies, src: pitch, dst: row_bytes as isize };
                    // SAFETY: this is a part of a source that may be read, and `bytes` counts its room.
                    unsafe { copy_within_caches(Pointers { dst: room, src: corner }, size, &along, &down) };
                    (corner, step, pitch) = (room, along.dst, if has_one_row(k) { 0 } else { down.dst });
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
