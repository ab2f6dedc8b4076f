//! Adding a source straight to the destination, an element at a time. That takes any loops, and needs no plan.

use super::reducer::{ROWS_IN_TURNS, Reducer};
use super::way::{MOST_ROWS, addends, is_kept};
use crate::kernel::operand::Memory;
use crate::walk::{Loop, Nest, Panel, bring_longest_to};

/// A row this long repays being cut into stretches, which need not wait for one another.
const CUT_ROW: usize = 32;

/// Does the whole reduction. It is accurate only if each total has no more than a few thousand addends.
///
/// # Safety
///
/// That of [`reduce`](super::reduce), with the loops in any order. One is reduced, and neither side has a swizzle.
#[inline(always)]
pub unsafe fn reduce<const ROOM: usize>([dst, src]: [&Memory; 2], nest: &mut Nest<2, ROOM>, reducer: &mut dyn Reducer) {
    // A row is the longest reduced loop, and the longest of the others leads from row to row.
    bring_longest_to(&mut nest.loops, 0, |each| if is_kept(each) { 0 } else { each.extent });
    bring_longest_to(&mut nest.loops, 1, |each| each.extent);
    // The further reduced loops come next, so that each total's panels follow one another.
    for place in 2..nest.loops.len() {
        bring_longest_to(&mut nest.loops, place, |each| usize::from(!is_kept(each)));
    }
    let (parts, mut part) = (addends(nest.loops.get(2..).unwrap_or_default()), 0);
    nest.for_each_panel(nest.start, |&Panel { start: [to, from], row, rows }| {
        // SAFETY: the panels pair each element with its total, and the first of a total's panels sets it.
        unsafe { add_panel(dst.origin.offset(to), src.origin.offset(from), [row, rows], part == 0, reducer) };
        part = if part + 1 == parts { 0 } else { part + 1 };
    });
}

/// # Safety
///
/// That of [`Reducer::add_one_by_one`]. The `row` is reduced.
#[inline(always)]
pub unsafe fn add_panel(
    totals: *mut u8,
    src: *const u8,
    [row, rows]: [Loop<2>; 2],
    sets: bool,
    reducer: &mut dyn Reducer,
) {
    let stretch = |extent: usize| Loop { extent, strides: [row.strides[1]] };
    let along = |src: *const u8, steps: usize| src.wrapping_offset(row.advance([0; 2], steps)[1]);
    // SAFETY: the stretches make up each row, and only the first call for a total may set it.
    unsafe {
        if row.extent < CUT_ROW || rows.extent >= 2 * ROWS_IN_TURNS || rows.extent == ROWS_IN_TURNS {
            for done in (0..row.extent).step_by(MOST_ROWS) {
                let len = MOST_ROWS.min(row.extent - done);
                reducer.add_one_by_one(totals, along(src, done), stretch(len), rows, sets && done == 0);
            }
            return;
        }
        let len = (row.extent / ROWS_IN_TURNS).min(CUT_ROW);
        let stretches = Loop { extent: row.extent / len, ..row.scaled([len; 2]) };
        let covered = len * stretches.extent;
        reducer.add_one_by_one(totals, along(src, covered), stretch(row.extent - covered), rows, sets);
        for [to, from] in (0..rows.extent).map(|step| rows.advance([0; 2], step)) {
            reducer.add_one_by_one(totals.offset(to), src.offset(from), stretch(len), stretches, false);
        }
    }
}
