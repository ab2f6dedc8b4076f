//! Copying tiles by way of a buffer in the nearest cache.
//!
//! A kernel writes a little to each of many rows. Where those rows would evict one another, or
//! should bypass the caches, it writes to the buffer instead, and each row goes out in one piece.

use super::grid::{Grid, TileShape};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::rows::{Lookahead, Rows};
use crate::kernel::simd::tile::Tile;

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

/// Copies every tile through the buffer. With `stream`, it writes past the caches.
///
/// # Safety
///
/// The copy is valid, its rows have no gaps, and the kernel was chosen for it.
#[inline(never)] // Keeps the buffer out of the frames of small copies.
pub unsafe fn copy(grid: &Grid, backend: &dyn Backend, stream: bool) {
    let TileShape { src_rows, dst_rows } = grid.shape;
    let row_bytes = src_rows * grid.matrices.size;
    assert!(dst_rows <= capacity(row_bytes));
    // Rows that adjoin in the destination adjoin in the buffer too, and go out together.
    let joined = grid.matrices.dst_rows_adjoin() && src_rows == grid.matrices.dst.len;
    let pitch = if joined { row_bytes } else { padded_pitch(row_bytes) };
    buffer!(buffer: BUFFER_BYTES);
    let buffer_rows: [isize; MAX_STAGED_ROWS] = core::array::from_fn(|row| (row * pitch) as isize);

    grid.for_each(&mut |tile, next| {
        let rows = Rows {
            at: Pointers { dst: tile.at.dst, src: buffer },
            dst_rows: tile.dst_rows,
            pitch,
            bytes: tile.src_rows.len() * tile.size,
        };
        if stream && !joined {
            backend.prefetch_edges(rows.at.dst, rows.dst_rows, rows.bytes);
        }
        let staged = Tile {
            at: Pointers { dst: buffer, src: tile.at.src },
            dst_rows: &buffer_rows[..tile.dst_rows.len()],
            dst_pitch: Some(pitch as isize),
            ..*tile
        };
        // SAFETY: this is the grid's tile, with its destination moved to the buffer, whose room is asserted above.
        unsafe { (grid.kernel.copy)(&staged) };

        let mut ahead = next.map_or(Lookahead::NONE, Lookahead::of);
        // SAFETY: the rows are the tile's, and the kernel has just put them in the buffer.
        // Streaming ends below. Until then the destination is only written, and where tiles
        // overlap they write the same bytes, so the order of the stores does not matter.
        let mut write = |rows: &Rows| unsafe { backend.write_rows(rows, stream.then_some(&mut ahead)) };
        if joined {
            for_each_joined(&rows, &mut write);
        } else {
            write(&rows);
        }
    });
    if stream {
        backend.end_streaming();
    }
}

/// Calls `write` with each sequence of adjoining rows as a single row.
fn for_each_joined(rows: &Rows, write: &mut dyn FnMut(&Rows)) {
    let mut at = rows.at;
    for joined in rows.dst_rows.chunk_by(|row, next| row + rows.bytes as isize == *next) {
        let bytes = joined.len() * rows.bytes;
        write(&Rows { at, dst_rows: &joined[..1], pitch: bytes, bytes });
        at = at.offset(0, bytes as isize);
    }
}
