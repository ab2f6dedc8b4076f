//! Giving each row one total, by whichever of a reducer's loops suits the rows' length and number.

use super::cascade::Cascade;
use super::halving::{self, Parts};
use super::reducer::{LANES, LONGEST_ROW, ROWS_IN_TURNS, Reducer, SHORT_ROW, Totals};
use super::way::is_kept;
use crate::walk::Loop;

/// From main memory, rows of so many elements and bytes are fastest in turns, if there are so many of them. The other
/// loops read several neighbours at once, and a processor does not foresee that order.
const FAR_ROW: usize = 16;
const FAR_ROW_BYTES: usize = 128;
const FAR_ROWS: usize = 256;

/// Adds all of each row to one total. The totals' stride comes first, and so does their size. Rows `are_far` if they come from main memory.
///
/// # Safety
///
/// That of [`Reducer`]'s methods: each step of `rows` leads to a total, and to `len` elements with no gaps.
/// The totals adjoin, or are all the same one.
#[inline]
pub unsafe fn add_each_row(
    reducer: &mut dyn Reducer,
    (totals, src): (Totals, *const u8),
    [total_size, size]: [usize; 2],
    len: usize,
    rows: Loop<2>,
    are_far: bool,
) {
    let needs_turns = are_far && len >= FAR_ROW && len * size >= FAR_ROW_BYTES && rows.extent >= FAR_ROWS;
    // SAFETY: the calls share out the caller's rows, or the elements of one, and each gets their totals.
    unsafe {
        if rows.strides[0] == total_size as isize && !needs_turns {
            let adjoin = rows.strides[1] == (len * size) as isize;
            if let Some(parts) = Parts::of(len, rows.extent, adjoin, [total_size, size]) {
                return halving::add_each_row(reducer, (totals, src), [total_size, size], len, rows, parts);
            }
            if len < SHORT_ROW {
                return reducer.add_short_rows(
                    totals,
                    src,
                    len,
                    Loop { extent: rows.extent, strides: [rows.strides[1]] },
                );
            }
        }
        let totals = totals.initialised(if is_kept(&rows) { rows.extent } else { 1 }, reducer);
        // Rows that are far apart give the processor several streams to prefetch.
        let part = Loop { extent: rows.extent / ROWS_IN_TURNS, ..rows };
        if part.extent != 0 {
            reducer.add_in_turns(totals, src, len, rows.advance([0; 2], part.extent), part);
        }
        for step in part.extent * ROWS_IN_TURNS..rows.extent {
            let [to, from] = rows.advance([0; 2], step);
            reducer.add_row(totals.offset(to), src.offset(from), len);
        }
    }
}

/// Adds any number of elements of `size` bytes to the cascade's one total, a piece of each quarter at a time.
///
/// # Safety
///
/// The cascade is fit for [`Cascade::expect`], and the row has no gaps.
pub unsafe fn add_long_row(reducer: &mut dyn Reducer, cascade: &mut Cascade, row: *const u8, size: usize, len: usize) {
    let part = quarter(len);
    // SAFETY: the pieces make up each part, and the parts and the rest make up the row.
    unsafe {
        for done in (0..part).step_by(LONGEST_ROW) {
            let (piece, apart) = (LONGEST_ROW.min(part - done), [0, (part * size) as isize]);
            let total = cascade.expect(ROWS_IN_TURNS, reducer).initialised(1, reducer);
            reducer.add_in_turns(total, row.add(done * size), piece, apart, Loop::ONCE);
        }
        let total = cascade.expect(1, reducer).initialised(1, reducer);
        reducer.add_row(total, row.add(ROWS_IN_TURNS * part * size), len - ROWS_IN_TURNS * part);
    }
}

/// The elements in each of the parts of a row that are read in turns. A few are left over.
#[inline(always)]
fn quarter(len: usize) -> usize {
    len / (ROWS_IN_TURNS * LANES) * LANES
}
