//! Adding a source an element at a time. That takes any loops, and needs neither a plan nor a buffer.

use super::reducer::{ROWS_IN_TURNS, Reducer, Totals};
use super::way::{MOST_ROWS, addends, is_kept};
use crate::walk::{Loop, Nest, Panel, bring_longest_to};

/// A row this long repays being cut into stretches, which need not wait for one another. None of those is longer.
const STRETCH: usize = 32;

/// Whether a total stays accurate if it gets so many `addends` from the leading ones of these loops. The sums of its rows are
/// added one after another, so there must be few of them.
#[inline]
pub fn is_accurate(loops: &[Loop<2>], addends: usize) -> bool {
    addends <= MOST_ROWS
        || loops.iter().filter(|each| !is_kept(each)).take(3).any(|row| addends / MOST_ROWS <= row.extent)
}

/// Puts the loops, of which one is reduced, in the order for [`add_nest`].
#[inline(always)]
pub fn arrange(loops: &mut [Loop<2>]) {
    // A row is the longest reduced loop, and the longest of the others leads from row to row.
    bring_longest_to(loops, 0, |each| if is_kept(each) { 0 } else { each.extent });
    bring_longest_to(loops, 1, |each| each.extent);
    // The further reduced loops come next, so that each total's panels follow one another.
    for place in 2..loops.len() {
        bring_longest_to(loops, place, |each| usize::from(!is_kept(each)));
    }
}

/// Adds each element to its total. The caller asks first whether that [`is_accurate`].
///
/// # Safety
///
/// That of [`Reducer`]'s methods, for the totals and the elements at the nest's offsets. Only a stride of 0 repeats a total,
/// and the loops are [arranged](arrange).
#[inline(always)]
pub unsafe fn add_nest<const ROOM: usize>(
    totals: Totals,
    src: *const u8,
    nest: &Nest<2, ROOM>,
    reducer: &mut dyn Reducer,
) {
    let (parts, mut part) = (addends(nest.loops.get(2..).unwrap_or_default()), 0);
    nest.for_each_panel(nest.start, |&Panel { start: [to, from], row, rows }| {
        let totals = Totals { are_blank: totals.are_blank && part == 0, ..totals.offset(to) };
        // SAFETY: the panels pair each element with its total, which is blank only for its first.
        unsafe { add_panel(totals, src.offset(from), [row, rows], reducer) };
        part = if part + 1 == parts { 0 } else { part + 1 };
    });
}

/// # Safety
///
/// That of [`Reducer::add_one_by_one`]. The `row` is reduced.
#[inline(always)]
pub unsafe fn add_panel(totals: Totals, src: *const u8, [row, rows]: [Loop<2>; 2], reducer: &mut dyn Reducer) {
    let stretch = |extent: usize| Loop { extent, strides: [row.strides[1]] };
    let along = |src: *const u8, steps: usize| src.wrapping_offset(row.advance([0; 2], steps)[1]);
    // SAFETY: the stretches make up each row, and a total is blank only for its first.
    unsafe {
        if row.extent < STRETCH || rows.extent >= 2 * ROWS_IN_TURNS || rows.extent == ROWS_IN_TURNS {
            for done in (0..row.extent).step_by(MOST_ROWS) {
                let len = MOST_ROWS.min(row.extent - done);
                let totals = if done == 0 { totals } else { Totals::begun(totals.start) };
                reducer.add_one_by_one(totals, along(src, done), stretch(len), rows);
            }
            return;
        }
        let len = (row.extent / ROWS_IN_TURNS).min(STRETCH);
        let stretches = Loop { extent: row.extent / len, ..row.scaled([len; 2]) };
        let covered = len * stretches.extent;
        reducer.add_one_by_one(totals, along(src, covered), stretch(row.extent - covered), rows);
        for [to, from] in (0..rows.extent).map(|step| rows.advance([0; 2], step)) {
            reducer.add_one_by_one(Totals::begun(totals.start).offset(to), src.offset(from), stretch(len), stretches);
        }
    }
}
