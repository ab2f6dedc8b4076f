//! Copying tiles by way of a buffer in the nearest cache.
//!
//! A kernel writes a little to each of many rows. Where those rows would evict one another, or
//! should bypass the caches, it writes to the buffer instead, and each row goes out in one piece.

use core::mem::MaybeUninit;
use core::ptr;

use super::arch::{Simd, prefetch};
use super::axes::Pointers;
use super::grid::{Grid, Shape};
use super::machine::LINE;
use super::tile::Tile;

const BUFFER_BYTES: usize = 36 << 10;

/// The most destination rows that a staged tile can have.
const MAX_STAGED_ROWS: usize = 256;

#[repr(align(64))]
struct Buffer(#[expect(dead_code, reason = "reached by pointer")] [u8; BUFFER_BYTES]);

/// Rows to move from the buffer to the destination.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    /// The base of `dst_rows`, and the first row in the buffer.
    pub at: Pointers,
    pub dst_rows: &'a [isize],
    /// Bytes from one row of the buffer to the next.
    pub pitch: usize,
    /// Bytes in a row.
    pub bytes: usize,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn row(&self, index: usize) -> Pointers {
        self.at.offset(self.dst_rows[index], (index * self.pitch) as isize)
    }
}

/// Bytes from one row of the buffer to the next. An odd number of lines spreads the rows over all
/// of the cache's sets.
fn padded_pitch(row_bytes: usize) -> usize {
    row_bytes.next_multiple_of(LINE) | LINE
}

/// The most destination rows of this length that the buffer holds.
pub(super) fn capacity(row_bytes: usize) -> usize {
    (BUFFER_BYTES / padded_pitch(row_bytes)).min(MAX_STAGED_ROWS)
}

/// Copies every tile through the buffer. With `stream`, it writes past the caches.
///
/// # Safety
///
/// The copy is valid, its rows have no gaps, the kernel was chosen for it, and the processor has
/// the instruction set `simd`.
#[inline(never)] // Keeps the buffer out of the frames of small copies.
pub(super) unsafe fn copy(grid: &Grid, simd: Option<Simd>, stream: bool) {
    let Shape { src_rows, dst_rows } = grid.shape;
    let row_bytes = src_rows * grid.matrices.size;
    assert!(dst_rows <= capacity(row_bytes));
    // Rows that adjoin in the destination adjoin in the buffer too, and go out together.
    let joined = grid.matrices.dst_rows_adjoin() && src_rows == grid.matrices.dst.len;
    let pitch = if joined { row_bytes } else { padded_pitch(row_bytes) };
    let mut buffer = const { MaybeUninit::<Buffer>::uninit() };
    let buffer = buffer.as_mut_ptr().cast::<u8>();
    let buffer_rows: [isize; MAX_STAGED_ROWS] = core::array::from_fn(|row| (row * pitch) as isize);

    grid.for_each(&mut |tile, next| {
        let rows = Rows {
            at: Pointers { dst: tile.at.dst, src: buffer },
            dst_rows: tile.dst_rows,
            pitch,
            bytes: tile.src_rows.len() * tile.size,
        };
        if stream && !joined {
            prefetch_partial_lines(&rows);
        }
        let staged = Tile {
            at: Pointers { dst: buffer, src: tile.at.src },
            dst_rows: &buffer_rows[..tile.dst_rows.len()],
            dst_pitch: Some(pitch as isize),
            ..*tile
        };
        // SAFETY: this is the grid's tile, but for a destination that the buffer has room for.
        unsafe { (grid.kernel.copy)(&staged) };

        let mut ahead = Lookahead::new(next);
        // SAFETY: the rows are the tile's, and the kernel has just put them in the buffer.
        // Streaming ends below. Until then the destination is only written, and where tiles
        // overlap they write the same bytes, so the order of the stores does not matter.
        let mut write = |rows: &Rows| unsafe {
            match simd {
                Some(simd) => simd.write_rows(rows, stream, &mut ahead),
                None => copy_rows(rows),
            }
        };
        if joined {
            for_each_joined(&rows, &mut write);
        } else {
            write(&rows);
        }
    });
    if let Some(simd) = simd.filter(|_| stream) {
        simd.end_streaming();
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

/// # Safety
///
/// The copy of each row is valid.
unsafe fn copy_rows(rows: &Rows) {
    for index in 0..rows.dst_rows.len() {
        let row = rows.row(index);
        // SAFETY: this is one of the rows.
        unsafe { ptr::copy_nonoverlapping(row.src, row.dst, rows.bytes) };
    }
}

/// A line that a row only partly covers cannot be streamed. A store that had to wait for it would
/// hold up all the streamed ones behind it.
fn prefetch_partial_lines(rows: &Rows) {
    for &row in rows.dst_rows {
        let start = rows.at.dst.wrapping_offset(row);
        for edge in [start, start.wrapping_add(rows.bytes)] {
            if !edge.addr().is_multiple_of(LINE) {
                prefetch(edge);
            }
        }
    }
}

/// Prefetches the source of the next tile a line at a time, so that memory is read and written
/// at once rather than in turns.
#[derive(Clone, Copy)]
pub(super) struct Lookahead<'a> {
    base: *const u8,
    /// The rows still to fetch, and how much of the first is done.
    rows: &'a [isize],
    done: usize,
    row_bytes: usize,
}

impl<'a> Lookahead<'a> {
    fn new(next: Option<&Tile<'a>>) -> Self {
        Self {
            base: next.map_or(ptr::null(), |tile| tile.at.src),
            rows: next.map_or(&[], |tile| tile.src_rows),
            done: 0,
            row_bytes: next.map_or(0, |tile| tile.dst_rows.len() * tile.size),
        }
    }

    /// Prefetches one more line, if any is left.
    #[allow(dead_code, reason = "only some targets can stream")]
    #[inline(always)]
    pub fn step(&mut self) {
        let [row, rest @ ..] = self.rows else { return };
        let start = self.base.wrapping_offset(*row);
        prefetch(start.wrapping_add(self.done));
        self.done += LINE;
        if self.done >= self.row_bytes {
            prefetch(start.wrapping_add(self.row_bytes - 1));
            (self.rows, self.done) = (rest, 0);
        }
    }
}
