//! Spacing out stores to short rows that share a cache set.
//!
//! Zen 5 takes up to four times as long on such rows once its queue of stores has more of their lines than the set holds.
//! So stores to the stack fill most of that queue. Fewer lines are then fetched at once, which prefetches make up for.

use super::cache::{LINE, WAYS, share_a_set};
use super::prefetch::prefetch;
use super::spacing::Even;

/// The rows that are written between one filling and the next.
const ROWS: usize = 4;
/// The stores of one filling.
const FILLERS: usize = 32;

/// How many rows before its turn each is prefetched.
const LEAD: usize = 12;

/// The stores of a longer row fill the queue by themselves.
const LONGEST_ROW_BYTES: usize = 4 * LINE;

/// Whether so many rows, `pitch` bytes apart, are short and overfill one set.
#[inline(always)]
pub fn crowd_a_set(rows: usize, pitch: isize, row_bytes: usize) -> bool {
    rows > 2 * usize::from(WAYS) && share_a_set(pitch) && row_bytes <= LONGEST_ROW_BYTES
}

/// Calls `write` on a few of the rows at a time, in order. It gets the first one's number, and how many there are.
#[inline(always)]
pub fn pace(rows: Even, row_bytes: usize, mut write: impl FnMut(usize, usize)) {
    let (mut spare, mut fetched) = ([0_u64; 8], ROWS);
    for first in (0..rows.count).step_by(ROWS) {
        // Shorter rows often share their lines with a neighbouring job's, and the prefetches would take as long as they do.
        while row_bytes >= LINE && fetched < rows.count.min(first + ROWS + LEAD) {
            let row = rows.first.wrapping_offset(fetched as isize * rows.pitch);
            (0..=LONGEST_ROW_BYTES).step_by(LINE).for_each(|byte| prefetch(row.wrapping_add(byte.min(row_bytes - 1))));
            fetched += 1;
        }
        write(first, ROWS.min(rows.count - first));
        for filler in 0..FILLERS {
            // SAFETY: this is an element of a local array.
            unsafe { (&raw mut spare[2 * filler % 8]).write_volatile(0) };
        }
    }
}
