//! Copying tiles by way of a buffer in the nearest cache.
//!
//! A kernel writes a little to each of many rows. Where those rows would evict one another,
//! it writes to the buffer instead, and each row goes out in one piece.

use super::grid::{Grid, TileShape};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::rows::Rows;

const BUFFER_BYTES: usize = 36 << 10;

/// The most destination rows that a staged tile can have.
const MAX_STAGED_ROWS: usize = 256;

/// Bytes from one row of the buffer to the next. An odd number of lines spreads the rows over all
/// of the cache's sets.
fn padded_pitch(row_bytes: usize) -> usize {
    row_bytes.next_multiple_of(LINE) | LINE
}

/// The most destination rows of this length that the buffer holds.
pub fn capacity(row_bytes: usize) -> usize {
    (BUFFER_BYTES / padded_pitch(row_bytes)).min(MAX_STAGED_ROWS)
}

/// # Safety
///
/// The copy is valid, its rows have no gaps, and the kernel was chosen for it.
#[inline(never)] // Keeps the buffer out of the frames of small copies.
pub unsafe fn copy(grid: &Grid, backend: &dyn Backend) {
    let TileShape { src_rows, dst_rows } = grid.shape;
    let row_bytes = src_rows * grid.matrices.size;
    assert!(dst_rows <= capacity(row_bytes));
    let pitch = padded_pitch(row_bytes);
    buffer!(buffer: BUFFER_BYTES);
    let buffer_rows: [isize; MAX_STAGED_ROWS] = core::array::from_fn(|row| (row * pitch) as isize);

    grid.for_each(&mut |tile| {
        let (at, bytes) = (Pointers { dst: tile.at.dst, src: buffer }, tile.src_rows.len() * tile.size);
        // SAFETY: the grid's tile goes to the buffer, whose room is asserted above, and from there to its own rows.
        unsafe {
            (grid.kernel.copy)(&tile.redirected(buffer, &buffer_rows, pitch));
            backend.write_rows(&Rows { at, dst_rows: tile.dst_rows, pitch: pitch as isize, bytes });
        }
    });
}
