//! Writing out the rows of a staging buffer.

use super::cache::LINE;
use super::dim::Pointers;
use super::element::{Class, Exactly, UpToTwice};
use super::tile::Tile;
use super::vector::{Vector, with_registers};

/// Rows to move from the buffer to the destination.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// The base of `dst_rows`, and the first row in the buffer.
    pub at: Pointers,
    pub dst_rows: &'a [isize],
    /// Bytes from one row of the buffer to the next.
    pub pitch: usize,
    /// Bytes in a row.
    pub bytes: usize,
}

impl Rows<'_> {
    #[cfg_attr(optimised, inline(always))]
    pub fn row(&self, index: usize) -> Pointers {
        self.at.offset(self.dst_rows[index], (index * self.pitch) as isize)
    }
}

/// Prefetches the source of the next tile a few lines at a time, so that memory is read and written
/// at once rather than in turns.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    base: *const u8,
    /// The rows still to fetch, and how much of the first is done.
    rows: &'a [isize],
    done: usize,
    row_bytes: usize,
    /// Bytes to fetch for each line that is streamed, and how many of those are still to be fetched.
    pace: isize,
    due: isize,
}

impl<'a> Lookahead<'a> {
    pub const NONE: Self = Self::new(core::ptr::null(), &[], 0, 0);

    /// Will fetch `row_bytes` at each of these offsets from `base`, at a [`pace`](Self::pace).
    pub const fn new(base: *const u8, rows: &'a [isize], row_bytes: usize, pace: isize) -> Self {
        Self { base, rows, done: 0, row_bytes, pace, due: 0 }
    }

    /// The pace at which `fetched` bytes arrive while `rows` rows of `row_bytes` are written.
    pub fn pace(fetched: usize, rows: usize, row_bytes: usize) -> isize {
        // The two ends of a row, which make up a line, are not streamed.
        fetched.div_ceil((rows * (row_bytes / LINE).saturating_sub(1)).max(1)) as isize
    }

    pub fn of(tile: &Tile<'a>) -> Self {
        let row_bytes = tile.dst_rows.len() * tile.size;
        Self::new(tile.at.src, tile.src_rows, row_bytes, LINE as isize)
    }

    pub fn is_done(&self) -> bool {
        self.rows.is_empty()
    }

    /// Prefetches what is due once another line is streamed.
    #[cfg_attr(optimised, inline(always))]
    fn keep_pace<V: Vector>(&mut self) {
        self.due = self.due.wrapping_add(self.pace);
        while self.due > 0
            && let [row, rest @ ..] = self.rows
        {
            let start = self.base.wrapping_offset(*row);
            V::prefetch(start.wrapping_add(self.done));
            (self.done, self.due) = (self.done + LINE, self.due - LINE as isize);
            if self.done >= self.row_bytes {
                V::prefetch(start.wrapping_add(self.row_bytes - 1));
                (self.rows, self.done) = (rest, 0);
            }
        }
    }
}

/// A back end's `write_rows`.
///
/// # Safety
///
/// That of [`write()`]: each row's copy is valid, the processor has `V`, and a fence follows any streaming.
pub unsafe fn write_in<V: Vector>(rows: &Rows, stream: Option<&mut Lookahead>) {
    // SAFETY: the caller promises valid rows and `V`, and a fence in the arm that streams.
    unsafe {
        match stream {
            Some(ahead) => with_registers!(V, write::<V, true>(rows, ahead)),
            None => with_registers!(V, write::<V, false>(rows, &mut { Lookahead::NONE })),
        }
    }
}

/// A back end's `prefetch_edges`.
pub fn prefetch_edges_in<V: Vector>(base: *const u8, rows: &[isize], bytes: usize) {
    for &row in rows {
        let start = base.wrapping_offset(row);
        for edge in [start, start.wrapping_add(bytes)] {
            if !edge.addr().is_multiple_of(LINE) {
                V::prefetch(edge);
            }
        }
    }
}

/// Copies short rows without the cost of a call to `memcpy` for each. With `STREAM`, the cache
/// lines that a row wholly covers go straight to memory, and `ahead` keeps pace with them.
///
/// # Safety
///
/// The copy of each row is valid, and the processor has `V`'s instruction set. With `STREAM`, the
/// caller must fence before the copy returns.
#[cfg_attr(optimised, inline(always))]
unsafe fn write<V: Vector, const STREAM: bool>(rows: &Rows, ahead: &mut Lookahead) {
    // Local copies stay in registers.
    let (rows, mut local_ahead) = (*rows, *ahead);
    for index in 0..rows.dst_rows.len() {
        let row = rows.row(index);
        let mut done = if STREAM { (row.dst.addr().wrapping_neg() % LINE).min(rows.bytes) } else { 0 };
        // SAFETY: the head, the lines and the tail add up to the row, and streamed lines are aligned.
        unsafe {
            copy_part_of_line(row, done);
            while done + LINE <= rows.bytes {
                for part in 0..LINE / V::BYTES {
                    let offset = done + part * V::BYTES;
                    let vector = V::load(row.src.add(offset));
                    if STREAM {
                        vector.stream(row.dst.add(offset));
                    } else {
                        vector.store(row.dst.add(offset));
                    }
                }
                if STREAM {
                    local_ahead.keep_pace::<V>();
                }
                done += LINE;
            }
            copy_part_of_line(row.offset(done as isize, done as isize), rows.bytes - done);
        }
    }
    *ahead = local_ahead;
}

/// # Safety
///
/// The copy of `bytes` bytes, at most a line, is valid.
#[cfg_attr(optimised, inline(always))]
unsafe fn copy_part_of_line(at: Pointers, bytes: usize) {
    // SAFETY: each arm's sizes are in its class.
    unsafe {
        match bytes {
            0 => {}
            64.. if LINE > 64 => UpToTwice::<64>::copy(at, bytes),
            32.. => UpToTwice::<32>::copy(at, bytes),
            16.. => UpToTwice::<16>::copy(at, bytes),
            8.. => UpToTwice::<8>::copy(at, bytes),
            4.. => UpToTwice::<4>::copy(at, bytes),
            2.. => UpToTwice::<2>::copy(at, bytes),
            1 => Exactly::<1>::copy(at, bytes),
        }
    }
}
