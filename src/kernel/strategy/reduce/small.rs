//! The strategy for a short reduction of two loops, which adds straight to the destination.

use super::along::{CUT_ROW, add_each_row};
use super::reducer::{LONGEST_ROW, Reducer};
use super::way::{MOST_ROWS, is_kept};
use crate::kernel::operand::Memory;
use crate::walk::{Loop, Panel};

/// So many elements in a row repay the set-up of a tile of totals.
const MANY_ELEMENTS: usize = 2048;

/// Does the reduction of a panel, whose strides count bytes, or else returns false.
///
/// # Safety
///
/// That of [`reduce`](super::reduce): `src` may be read and `dst` written, and their elements are
/// the reducer's. Neither side has a swizzle, and the panel starts at offset 0.
#[inline]
pub unsafe fn try_reduce(dst: &Memory, src: &Memory, panel: Panel<2>, reducer: &mut dyn Reducer) -> bool {
    let Panel { row, rows, .. } =
        if panel.row.rank_in(1) <= panel.rows.rank_in(1) { panel } else { panel.transposed() };
    let kept = if is_kept(&row) { row } else { rows };
    let totals = if is_kept(&kept) { kept.extent } else { 1 };
    let is_dense = row.strides[1] == src.size as isize && (totals == 1 || kept.strides[0] == dst.size as isize);
    let is_short = if is_kept(&row) {
        row.extent <= MANY_ELEMENTS && rows.extent <= MOST_ROWS
    } else {
        // Other ways gain most on short rows of small elements, which they transpose into vectors.
        let needs_no_plan = row.extent >= CUT_ROW || row.extent * rows.extent < MANY_ELEMENTS * src.size.min(4);
        row.extent <= LONGEST_ROW && (rows.extent <= MOST_ROWS || (is_kept(&rows) && needs_no_plan))
    };
    if !is_dense || !is_short || (is_kept(&row) && is_kept(&rows)) {
        return false;
    }
    // SAFETY: the totals and each row have no gaps.
    unsafe {
        reducer.clear(dst.origin, totals);
        if is_kept(&row) {
            reducer.add_rows(
                dst.origin,
                src.origin,
                row.extent,
                Loop { extent: rows.extent, strides: [rows.strides[1]] },
                Loop::ONCE,
            );
        } else {
            add_each_row(reducer, (dst.origin, src.origin), [dst.size, src.size], row.extent, rows);
        }
    }
    true
}
