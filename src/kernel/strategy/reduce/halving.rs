//! Giving many rows of up to a few dozen elements one total each.
//!
//! Adding up a vector's lanes would take most of such a row's time. So each row first gets a few totals, in a buffer.
//! All of those are then combined in pairs, until a row has one. That shares each shuffle among several rows.

use super::reducer::{MOST_FIELDS, ROWS_IN_TURNS, Reducer, Totals};
use crate::kernel::buffer::buffer;
use crate::kernel::simd::vector::LANE;
use crate::walk::Loop;

/// The most elements in a row.
const MOST_ELEMENTS: usize = 64;

/// Shuffling records apart pays only in rows of up to so many bytes: for totals of 1 or 2 bytes, and for larger ones.
const NARROW_RECORDS_BYTES: usize = 64;
const WIDE_RECORDS_BYTES: usize = 24;

/// The fewest rows that repay the calls.
const FEWEST_ROWS: usize = 96;

/// Bytes for the first totals of the rows that are under way.
const BUFFER_BYTES: usize = 4 << 10;

/// What a row's first totals are those of. Their number is a power of two, from 2 on.
#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    /// Each place in a chunk of four elements.
    Places,
    /// Each run of so many elements. The rows adjoin, so their runs are records.
    Records(usize),
}

impl Parts {
    /// The fastest for so many `rows` of `len` elements, if any beat the other loops. The totals' size comes first.
    #[inline]
    pub fn of(len: usize, rows: usize, adjoin: bool, [total_size, size]: [usize; 2]) -> Option<Self> {
        if len > MOST_ELEMENTS || rows < FEWEST_ROWS {
            return None;
        }
        // Four bytes are loaded as a word, and widened by shifts.
        let are_words = [total_size, size] == [4, 1];
        let fields = if are_words {
            MOST_FIELDS
        } else if len.is_multiple_of(3) {
            3
        } else {
            2
        };
        let most_bytes = if total_size <= 2 { NARROW_RECORDS_BYTES } else { WIDE_RECORDS_BYTES };
        let gains = are_words || (total_size <= 2 * size && len * size <= most_bytes);
        if adjoin && gains && len > fields && len == fields << (len / fields).ilog2() {
            Some(Self::Records(fields))
        } else {
            (4 * total_size == LANE && len >= 8 && len * size > LANE).then_some(Self::Places)
        }
    }
}

/// Adds all of each row to one total. The totals' stride comes first, and so does their size.
///
/// # Safety
///
/// Each step of `rows` leads to a total, and to `len` elements with no gaps. The totals adjoin, the elements are the
/// reducer's, and the `parts` are those [of](Parts::of) the job.
#[inline(never)] // Keeps the buffers out of the frames of other jobs.
pub unsafe fn add_each_row(
    reducer: &mut dyn Reducer,
    (totals, src): (Totals, *const u8),
    [total_size, size]: [usize; 2],
    len: usize,
    rows: Loop<2>,
    parts: Parts,
) {
    buffer!(larger: BUFFER_BYTES);
    buffer!(smaller: BUFFER_BYTES / 2);
    let some_rows = |first: usize, count: usize| {
        let [to, from] = rows.advance([0; 2], first);
        (totals.offset(to), src.wrapping_offset(from), Loop { extent: count, strides: [rows.strides[1]] })
    };
    // The totals for a row, and the rows and the elements of each that the parts cover.
    let (each_row, covered_rows, covered) = match parts {
        Parts::Places => (4, rows.extent - rows.extent % ROWS_IN_TURNS, len - len % 4),
        Parts::Records(fields) => (len / fields, rows.extent, len),
    };
    let most_rows = BUFFER_BYTES / (each_row * total_size);
    // Otherwise some totals would never be set.
    debug_assert!(each_row >= 2 && (parts != Parts::Places || most_rows.is_multiple_of(ROWS_IN_TURNS)));
    // SAFETY: the calls share out the rows and their elements. The buffers have room for the totals of `most_rows`, and for half of those.
    unsafe {
        for first in (0..covered_rows).step_by(most_rows) {
            let (totals, src, rows) = some_rows(first, most_rows.min(covered_rows - first));
            let (mut count, mut from, mut to) = (each_row * rows.extent, larger, smaller);
            if let Parts::Records(fields) = parts {
                let records = Loop { extent: count, strides: [(fields * size) as isize] };
                reducer.add_short_rows(Totals::blank(from), src, fields, records);
            } else {
                reducer.total_by_place(from, src, len / 4, rows);
            }
            while count > rows.extent {
                count /= 2;
                reducer.halve(if count == rows.extent && totals.are_blank { totals.start } else { to }, from, count);
                (from, to) = (to, from);
            }
            if !totals.are_blank {
                reducer.merge(totals.start, from, count);
            }
            if covered < len {
                reducer.add_short_rows(Totals::begun(totals.start), src.add(covered * size), len - covered, rows);
            }
        }
        if covered_rows < rows.extent {
            let (totals, src, rows) = some_rows(covered_rows, rows.extent - covered_rows);
            reducer.add_short_rows(totals, src, len, rows);
        }
    }
}
