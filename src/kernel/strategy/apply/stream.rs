//! Writing a closure's results past the caches, which saves reading each line of the destination
//! before it is overwritten. They go into a small buffer first, a slice at a time.

use super::batch::{Body, OPERANDS};
use super::slices::for_each_slice;
use crate::kernel::buffer::buffer;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::rows::{Lookahead, Rows};
use crate::walk::Panel;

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
    /// Runs `body` on the panel, on up to `width` elements of a row at a time. Meanwhile it prefetches
    /// `ahead`, and then each of `later`.
    ///
    /// # Safety
    ///
    /// The first operand has no gaps in its rows, may be written, and has elements of 1 to 64
    /// bytes, each of which `body` overwrites without reading it. `width` of them fill a line or more.
    pub unsafe fn run<'a>(
        &self,
        body: &mut Body,
        origins: &[*mut u8; OPERANDS],
        panel: &Panel<OPERANDS>,
        width: usize,
        ahead: &mut Lookahead<'a>,
        later: &mut dyn Iterator<Item = Lookahead<'a>>,
    ) {
        buffer!(buffer: SLICE_BYTES);
        let (sizes @ [size, ..], pitch) = (body.sizes, panel.rows.strides[0]);
        let room = SLICE_BYTES / size.next_power_of_two();
        let width = width.min(room).min(panel.row.extent);
        let dst_rows: [isize; MOST_ROWS] = core::array::from_fn(|index| pitch.wrapping_mul(index as isize));
        for_each_slice(origins, panel, sizes, [width, MOST_ROWS.min(room / width)], |slice| {
            let (dst, bytes, count) = (slice.start[0], slice.row.extent * size, slice.rows.extent);
            (slice.start[0], slice.rows.strides[0]) = (buffer, bytes as isize);
            (body.visit)(slice);

            if ahead.is_done() {
                *ahead = later.next().unwrap_or(Lookahead::NONE);
            }
            let (count, bytes) = if pitch == bytes as isize { (1, count * bytes) } else { (count, bytes) };
            let rows = Rows { at: Pointers { dst, src: buffer }, dst_rows: &dst_rows[..count], pitch: bytes, bytes };
            // SAFETY: `body` has filled these rows of the buffer, and dropping `self` will fence.
            unsafe { self.0.write_rows(&rows, Some(ahead)) };
        });
    }
}
