//! Running a closure a slice at a time, so that reading and writing main memory overlap.
//!
//! A streamed result goes into a small buffer, and from there past the caches. That saves reading
//! each line of the destination before it is overwritten.

use super::batch::{Body, OPERANDS};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::axis::Pointers;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::rows::{Lookahead, Rows};
use crate::walk::{Loop, Panel};

/// Bytes in a slice of the operand with the largest elements.
const SLICE_BYTES: usize = 1024;

/// Shorter rows are not worth streaming, since the lines at their ends cannot be streamed.
pub const STREAMED_ROW_BYTES: usize = 256;

/// Permission to stream the first operand. Dropping it fences, also when the closure panics.
pub struct Stream(pub &'static dyn Backend);

impl Drop for Stream {
    fn drop(&mut self) {
        self.0.end_streaming();
    }
}

/// Runs `body` on the panel, and tells `progress` how many elements each slice had.
///
/// # Safety
///
/// With `stream`, the first operand has no gaps in its rows, may be written, and has elements of 1
/// to 64 bytes, each of which `body` overwrites without reading it.
pub unsafe fn run(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    panel: &Panel<OPERANDS>,
    stream: Option<&Stream>,
    mut progress: impl FnMut(usize),
) {
    let Panel { row, rows, .. } = *panel;
    let size = body.sizes[0];
    let most = (SLICE_BYTES / body.sizes.into_iter().fold(1, usize::max)).max(LINE).next_power_of_two();
    let (rows_at_once, is_cut) = ((most / row.extent).max(1), row.extent > 2 * most);
    buffer!(buffer: 2 * 64 * LINE);
    for first_row in (0..rows.extent).step_by(rows_at_once) {
        let rows = Loop { extent: rows_at_once.min(rows.extent - first_row), ..rows };
        let (start, mut done) = (rows.advance(panel.start, first_row), 0);
        while done < row.extent {
            let start = row.advance(start, done);
            let dst = origins[0].wrapping_offset(start[0]);
            let mut extent = row.extent - done;
            if is_cut && extent > most {
                // End the slice with a line, where the elements allow.
                let on_a_line = |steps: &usize| (dst.addr() + steps * size).is_multiple_of(LINE);
                extent = if done == 0 && stream.is_some() { (most + 1 - LINE..most).rfind(on_a_line) } else { None }
                    .filter(|_| !on_a_line(&most))
                    .unwrap_or(most);
            }
            let slice = Panel { start, row: Loop { extent, ..row }, rows };
            match stream {
                // SAFETY: the caller's conditions, and a slice has at most `2 * most` elements.
                Some(stream) => unsafe { run_streamed(body, origins, slice, buffer, stream) },
                None => body.run(origins, &slice),
            }
            progress(extent * rows.extent);
            done += extent;
        }
    }
}

/// # Safety
///
/// As for [`run`], and `buffer` has room for the slice of the first operand.
#[inline(always)]
unsafe fn run_streamed(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    mut slice: Panel<OPERANDS>,
    buffer: *mut u8,
    stream: &Stream,
) {
    let (dst, pitch) = (origins[0].wrapping_offset(slice.start[0]), slice.rows.strides[0]);
    let (mut origins, bytes) = (*origins, slice.row.extent * body.sizes[0]);
    (origins[0], slice.start[0], slice.rows.strides[0]) = (buffer, 0, bytes as isize);
    body.run(&origins, &slice);
    let (count, bytes) =
        if pitch == bytes as isize { (1, bytes * slice.rows.extent) } else { (slice.rows.extent, bytes) };
    for index in 0..count as isize {
        let at = Pointers { dst, src: buffer }.offset(index * pitch, index * bytes as isize);
        // SAFETY: `body` has filled this row of the buffer, and `stream` will fence.
        unsafe {
            stream.0.write_rows(&Rows { at, dst_rows: &[0], pitch: bytes, bytes }, Some(&mut Lookahead::new(None)))
        };
    }
}
