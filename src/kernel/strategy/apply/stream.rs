//! Writing a closure's results past the caches, which saves reading each line of the destination
//! before it is overwritten. They go into a small buffer first, a slice at a time.

use super::batch::{Body, OPERANDS};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::rows::{Lookahead, Rows};
use crate::walk::{Loop, Panel};

const SLICE_BYTES: usize = 4 << 10;

/// Shorter rows are not worth streaming, since the lines at their ends cannot be streamed.
pub const STREAMED_ROW_BYTES: usize = 256;

const MOST_ROWS: usize = SLICE_BYTES / STREAMED_ROW_BYTES;

/// Permission to stream the first operand. Dropping it fences, also when the closure panics.
pub struct Stream(pub &'static dyn Backend);

impl Drop for Stream {
    fn drop(&mut self) {
        self.0.end_streaming();
    }
}

impl Stream {
    /// Runs `body` on the panel. Meanwhile it prefetches `ahead`, and then each of `later`.
    ///
    /// # Safety
    ///
    /// The first operand has no gaps in its rows, may be written, and has elements of 1 to 64
    /// bytes, each of which `body` overwrites without reading it.
    pub unsafe fn run<'a>(
        &self,
        body: &mut Body,
        origins: &[*mut u8; OPERANDS],
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        ahead: &mut Lookahead<'a>,
        later: &mut dyn Iterator<Item = Lookahead<'a>>,
    ) {
        buffer!(buffer: SLICE_BYTES);
        let mut redirected = *origins;
        redirected[0] = buffer;
        let (size, pitch) = (body.sizes[0], rows.strides[0]);
        let most = SLICE_BYTES / size.next_power_of_two();
        let rows_at_once = (most / row.extent).clamp(1, MOST_ROWS);
        let dst_rows: [isize; MOST_ROWS] = core::array::from_fn(|index| pitch.wrapping_mul(index as isize));
        for first_row in (0..rows.extent).step_by(rows_at_once) {
            let count = rows_at_once.min(rows.extent - first_row);
            let mut done = 0;
            while done < row.extent {
                let mut start = row.advance(rows.advance(start, first_row), done);
                let dst = origins[0].wrapping_offset(start[0]);
                // A slice of a long row ends at the end of a cache line, where the element size allows.
                let extent = if row.extent - done > most { most - dst.addr() % LINE / size } else { row.extent - done };
                let (bytes, mut rows) = (extent * size, Loop { extent: count, ..rows });
                (start[0], rows.strides[0]) = (0, bytes as isize);
                body.run(&redirected, &Panel { start, row: Loop { extent, ..row }, rows });

                if ahead.is_done() {
                    *ahead = later.next().unwrap_or(Lookahead::NONE);
                }
                let (count, bytes) = if pitch == bytes as isize { (1, count * bytes) } else { (count, bytes) };
                let rows =
                    Rows { at: Pointers { dst, src: buffer }, dst_rows: &dst_rows[..count], pitch: bytes, bytes };
                // SAFETY: `body` has filled these rows of the buffer, and dropping `self` will fence.
                unsafe { self.0.write_rows(&rows, Some(ahead)) };
                done += extent;
            }
        }
    }
}
