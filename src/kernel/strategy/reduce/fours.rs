//! Giving many rows of a few dozen elements one total each.
//!
//! Adding up a vector's lanes would take most of such a row's time. So each row first gets four totals, in a buffer.
//! All of those are then combined in pairs, twice, which shares each shuffle among several rows.

use core::ops::RangeInclusive;

use super::reducer::{ROWS_IN_TURNS, Reducer};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::vector::LANE;
use crate::walk::Loop;

/// Four totals of this size fill a lane. Others gain nothing.
const TOTAL_BYTES: usize = LANE / 4;

const LENGTHS: RangeInclusive<usize> = 8..=64;

/// The fewest rows that repay the calls, and the most that are in the buffer at once.
const FEWEST_ROWS: usize = 96;
const MOST_ROWS: usize = 256;

/// Whether this is the fastest way for so many rows of `len` elements. The totals' size comes first.
#[inline]
pub fn suits(len: usize, rows: usize, [total_size, size]: [usize; 2]) -> bool {
    total_size == TOTAL_BYTES && LENGTHS.contains(&len) && len * size > LANE && rows >= FEWEST_ROWS
}

/// Adds all of each row to one total. The totals' stride comes first.
///
/// # Safety
///
/// Each step of `rows` leads to an initialised total, and to `len` elements of `size` bytes with no gaps. The totals
/// adjoin, the elements are the reducer's, and the job [`suits`] this way.
#[inline(never)] // Keeps the buffers out of the frames of other jobs.
pub unsafe fn add_each_row(
    reducer: &mut dyn Reducer,
    (totals, src): (*mut u8, *const u8),
    size: usize,
    len: usize,
    rows: Loop<2>,
) {
    buffer!(fours: 4 * MOST_ROWS * TOTAL_BYTES);
    buffer!(pairs: 2 * MOST_ROWS * TOTAL_BYTES);
    let part = |first: usize, count: usize| {
        let [to, from] = rows.advance([0; 2], first);
        (totals.wrapping_offset(to), src.wrapping_offset(from), Loop { extent: count, strides: [rows.strides[1]] })
    };
    let (grouped, chunks) = (rows.extent - rows.extent % ROWS_IN_TURNS, len / 4);
    // SAFETY: the parts make up the rows, and the buffers have room for the totals of one. Its chunks and the
    // elements after them make up each row.
    unsafe {
        for first in (0..grouped).step_by(MOST_ROWS) {
            let (totals, src, rows) = part(first, MOST_ROWS.min(grouped - first));
            reducer.total_by_place(fours, src, chunks, rows);
            reducer.halve(pairs, fours, 2 * rows.extent);
            reducer.halve(fours, pairs, rows.extent);
            reducer.merge(totals, fours, rows.extent);
            if len > 4 * chunks {
                reducer.add_short_rows(totals, src.add(4 * chunks * size), len - 4 * chunks, rows);
            }
        }
        if grouped < rows.extent {
            let (totals, src, rows) = part(grouped, rows.extent - grouped);
            reducer.add_short_rows(totals, src, len, rows);
        }
    }
}
