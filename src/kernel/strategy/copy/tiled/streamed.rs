//! Copying tiles past the caches.
//!
//! Main memory is slow to read out of order, but takes streamed lines in almost any. So a tile has few source rows, and
//! runs a long way along them. It is cut across into *slices*. Each is transposed into a buffer and streamed from there,
//! while the next is prefetched. Unless tiles are cut on lines, the next one continues the destination's rows, so that
//! their lines go out whole.

use core::ops::Range;

use super::grid::Grid;
use crate::kernel::buffer::buffer;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::lookahead::Lookahead;
use crate::kernel::simd::prefetch::prefetch_edges;
use crate::kernel::simd::rows::Rows;
use crate::kernel::simd::streaming::{StreamKernel, Streamer, Tail};
use crate::kernel::simd::tile::Tile;

/// Room for 64 rows of 512 bytes, with a line before each.
const BUFFER_BYTES: usize = 37 << 10;

/// The most destination rows that a tile can have. Each has a slot in the streamer, on the stack.
pub const TILE_ROWS: usize = 256;

/// The most bytes in a tile's destination rows, if so many `rows` are to fit the buffer.
pub fn longest_row(rows: usize) -> usize {
    (BUFFER_BYTES - LINE) / rows - 2 * LINE
}

/// Copies in slices of about `slice_rows` destination rows.
///
/// # Safety
///
/// The copy is valid, its rows have no gaps, and the kernel was chosen for it.
#[inline(never)] // Keeps the buffers out of the frames of small copies.
pub unsafe fn copy(grid: &Grid, slice_rows: usize, stream: StreamKernel) {
    let (row_bytes, least) = (grid.shape.src_rows * grid.matrices.size, grid.kernel.dst_rows);
    // Rows that adjoin in the destination adjoin in the buffer too, and go out together.
    let joined = grid.matrices.dst_rows_adjoin() && grid.shape.src_rows == grid.matrices.dst.len;
    let pitch = if joined { row_bytes } else { row_bytes.next_multiple_of(LINE) + LINE };
    let capacity = ((BUFFER_BYTES - LINE) / pitch).min(TILE_ROWS);
    assert!(least <= capacity);
    let height = if slice_rows <= capacity { slice_rows.max(least) } else { capacity - capacity % least };
    buffer!(room: BUFFER_BYTES);
    let buffer = room.wrapping_add(LINE);
    let buffer_rows: [isize; TILE_ROWS] = core::array::from_fn(|row| (row * pitch) as isize);
    let mut tails = [Tail::NONE; TILE_ROWS];
    let mut streamer = Streamer::new(stream, &mut tails);

    let mut starts_rows = true;
    grid.for_each_with_next(&mut |tile, next| {
        let (count, bytes) = (tile.dst_rows.len(), tile.src_rows.len() * tile.size);
        let corner = |tile: &Tile| tile.at.dst.wrapping_offset(tile.dst_rows[0]);
        let ends_rows = next.is_none_or(|next| corner(next) != corner(tile).wrapping_add(bytes));
        for done in (0..count).step_by(height) {
            // A last slice that is too small for the kernel takes some rows again, but does not write them again.
            let end = count.min(done + height);
            let first = done.min(end - least);
            let at = Pointers { dst: tile.at.dst, src: buffer.wrapping_add((done - first) * pitch) };
            let rows = Rows { at, dst_rows: &tile.dst_rows[done..end], pitch: pitch as isize, bytes };
            for (edge, is_open) in [(0, starts_rows), (bytes, ends_rows)] {
                if is_open && !joined {
                    prefetch_edges(at.dst.wrapping_add(edge), rows.dst_rows);
                }
            }
            let following = if end < count { Some((tile, end)) } else { next.map(|next| (next, 0)) };
            let read_to = tile.at.src.wrapping_add(end * tile.size);
            let mut ahead = following.map_or(Lookahead::NONE, |(tile, first)| {
                source_of(grid, tile, first..tile.dst_rows.len().min(first + height), read_to, (end - done) * bytes)
            });
            let at = tile.at.offset(0, (first * tile.size) as isize);
            let slice = Tile { at, dst_rows: &tile.dst_rows[first..end], ..*tile };
            // SAFETY: the slice is a part of the grid's tile, is large enough for the kernel, and fits the buffer.
            // Before each row there is a spare line, or else rows that are done with. The destination is only written,
            // and where tiles overlap they write the same bytes.
            unsafe {
                (grid.kernel.copy)(&slice.redirected(buffer, &buffer_rows, pitch));
                if joined {
                    for_each_joined(&rows, |run| streamer.write(run, 0, &mut ahead));
                } else {
                    streamer.write(&rows, done, &mut ahead);
                }
            }
        }
        starts_rows = ends_rows;
    });
}

/// The source of these destination `rows`, to arrive while so many bytes are `streamed`. The slice before them has
/// `read_to` as the end of its first source row.
fn source_of<'a>(
    grid: &Grid,
    tile: &Tile<'a>,
    rows: Range<usize>,
    read_to: *const u8,
    streamed: usize,
) -> Lookahead<'a> {
    let (base, bytes) = (tile.at.src.wrapping_add(rows.start * tile.size), rows.len() * tile.size);
    if tile.src_pitch == Some(bytes as isize) {
        Lookahead::new(base, &[0], bytes * tile.src_rows.len(), false, streamed)
    } else {
        // Short rows that adjoin in groups continue one another. To fetch the first line of a group as well, each would
        // take two prefetches, and so many hold up the stream.
        let adjoin_in_groups = bytes < LINE && grid.matrices.dst.row_stride() == bytes as isize;
        Lookahead::new(base, tile.src_rows, bytes, base == read_to || adjoin_in_groups, streamed)
    }
}

/// Calls `write` with each sequence of adjoining rows as a single row.
fn for_each_joined(rows: &Rows, mut write: impl FnMut(&Rows)) {
    let mut at = rows.at;
    for joined in rows.dst_rows.chunk_by(|row, next| row + rows.bytes as isize == *next) {
        let bytes = joined.len() * rows.bytes;
        write(&Rows { at, dst_rows: &joined[..1], pitch: bytes as isize, bytes });
        at = at.offset(0, bytes as isize);
    }
}
