//! Writing a closure's results past the caches, by way of a small buffer. Unlike the closure's own loop, that takes
//! elements of any size up to a cache line.

use super::batch::{Body, OPERANDS};
use super::slices::for_each_slice;
use crate::kernel::buffer::buffer;
use crate::kernel::simd::cache::{LINE, PAGE};
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::lookahead::Lookahead;
use crate::kernel::simd::rows::Rows;
use crate::kernel::simd::streaming::Streamer;
use crate::walk::Panel;

/// Shorter rows are not worth streaming, unless they adjoin, or the next piece of each follows soon.
pub const STREAMED_ROW_BYTES: usize = 256;

/// The most rows in a slice. A streamer with so many slots serves any panel.
pub const SLICE_ROWS: usize = PAGE / STREAMED_ROW_BYTES;

/// The streaming of one block of the first operand.
pub struct Stream<'a, 'b, 'c> {
    streamer: &'a mut Streamer<'b>,
    /// What is prefetched meanwhile: this, and then each of the later ones.
    ahead: Lookahead<'c>,
    later: &'a mut dyn Iterator<Item = Lookahead<'c>>,
}

impl<'a, 'b, 'c> Stream<'a, 'b, 'c> {
    pub fn new(streamer: &'a mut Streamer<'b>, ahead: &'a mut dyn Iterator<Item = Lookahead<'c>>) -> Self {
        Self { streamer, ahead: Lookahead::NONE, later: ahead }
    }

    /// Runs `body` on the panel, a slice at a time.
    ///
    /// # Safety
    ///
    /// The first operand has no gaps in its rows, and has elements of 1 to 64 bytes, each of which `body` overwrites
    /// without reading it. They may be written until the streamer is dropped, and nothing else uses them until then.
    #[inline(never)] // Keeps the buffer out of the frame under which blocks are staged.
    pub unsafe fn run(&mut self, body: &mut Body, origins: &[*mut u8; OPERANDS], panel: &Panel<OPERANDS>) {
        // A slice keeps to one page, which has a spare line before it. While lines are being streamed, one store
        // across two pages takes about as long as all the rest of the slice.
        buffer!(room: 2 * PAGE);
        let buffer = room.wrapping_add(PAGE - room.addr() % PAGE);
        let (sizes @ [size, ..], pitch) = (body.sizes, panel.rows.strides[0]);
        let width = panel.row.extent.min(PAGE / size.next_power_of_two());
        // Rows that adjoin in the destination adjoin in the buffer too, and go out as one.
        let adjoin = pitch == (panel.row.extent * size) as isize && width == panel.row.extent;
        let spare = if adjoin { 0 } else { LINE };
        let height = SLICE_ROWS.min((PAGE + spare) / (width * size + spare));
        let dst_rows: [isize; SLICE_ROWS] = core::array::from_fn(|index| pitch.wrapping_mul(index as isize));
        for_each_slice(origins, panel, sizes, [width, height], |first_row, slice| {
            let (at, bytes) = (Pointers { dst: slice.start[0], src: buffer }, slice.row.extent * size);
            let count = slice.rows.extent;
            let (count, written, slot) = if adjoin { (1, count * bytes, 0) } else { (count, bytes, first_row) };
            (slice.start[0], slice.rows.strides[0]) = (buffer, (bytes + spare) as isize);
            (body.visit)(slice);

            if self.ahead.is_done() {
                self.ahead = self.later.next().unwrap_or(Lookahead::NONE);
            }
            let rows = Rows { at, dst_rows: &dst_rows[..count], pitch: (bytes + spare) as isize, bytes: written };
            // SAFETY: `body` has filled these rows of the buffer, or the one that adjoining rows make. Each has a spare
            // line before it.
            unsafe { self.streamer.write(&rows, slot, &mut self.ahead) };
        });
    }
}
