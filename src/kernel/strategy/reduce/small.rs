//! The strategies for a short reduction, which add straight to the destination.

use super::along::add_each_row;
use super::one_by_one;
use super::reducer::{LONG_ROW, LONGEST_ROW, Reducer, Totals};
use super::way::{MOST_ROWS, addends, is_kept};
use crate::kernel::machine::{LEAST_FAR_BYTES, Machine};
use crate::kernel::operand::{Memory, Operand, with_small_nest};
use crate::walk::{Loop, Nest, Panel, volume};

/// So many elements in a row repay the set-up of a tile of totals.
const MANY_ELEMENTS: usize = 2048;

/// A batch of small matrices needs no plan up to this many times the machine's `few_elements`.
const BATCH_FACTOR: usize = 40;

/// Does the reduction of a panel, whose offsets count bytes, or else returns false.
///
/// # Safety
///
/// That of [`reduce`](super::reduce): `src` may be read and `dst` written, and their elements are
/// the reducer's. Neither side has a swizzle.
#[inline]
pub unsafe fn try_panel(memories @ [dst, src]: [&Memory; 2], panel: Panel<2>, reducer: &mut dyn Reducer) -> bool {
    let mut panel = if panel.row.rank_in(1) <= panel.rows.rank_in(1) { panel } else { panel.transposed() };
    for each in [&mut panel.row, &mut panel.rows] {
        each.run_forwards(usize::from(!is_kept(each)), &mut panel.start);
    }
    let Panel { start: [to, from], row, rows } = panel.merged();
    if is_kept(&row) && is_kept(&rows) {
        let mut nest = Nest::<2, 3> { start: [to, from], loops: [row, rows].into_iter().collect() };
        // SAFETY: the nest is the whole job.
        return unsafe { try_one_by_one(memories, &mut nest, reducer) };
    }
    let (totals, elements) = (Totals::blank(dst.origin).offset(to), src.origin.wrapping_offset(from));
    let kept = if is_kept(&row) { row } else { rows };
    let is_dense = row.strides[1] == src.size as isize && (!is_kept(&kept) || kept.strides[0] == dst.size as isize);
    let is_short = if is_kept(&row) {
        row.extent <= MANY_ELEMENTS && rows.extent <= MOST_ROWS
    } else {
        // Other ways gain most on short rows of small elements, which they transpose into vectors.
        let needs_no_plan = row.extent >= LONG_ROW || row.extent * rows.extent < MANY_ELEMENTS * src.size.min(4);
        // Only a plan prefetches, which such rows need.
        let is_large_crop = || {
            rows.strides[1] != (row.extent * src.size) as isize
                && row.extent * rows.extent >= LEAST_FAR_BYTES / src.size
        };
        row.extent <= LONGEST_ROW && (rows.extent <= MOST_ROWS || (is_kept(&rows) && needs_no_plan && !is_large_crop()))
    };
    // SAFETY: each call gets the whole job. In a dense one, the totals and each row have no gaps.
    unsafe {
        if is_dense && is_short && is_kept(&row) {
            let rows = Loop { extent: rows.extent, strides: [rows.strides[1]] };
            reducer.add_rows(totals, elements, row.extent, rows.into(), Loop::ONCE);
        } else if is_dense && is_short {
            add_each_row(reducer, (totals, elements), [dst.size, src.size], row.extent, rows, false);
        } else if row.extent * rows.extent <= most_one_by_one(memories, &row) {
            let turns = is_kept(&row) || (!is_kept(&rows) && rows.extent > row.extent);
            one_by_one::add_panel(totals, elements, if turns { [rows, row] } else { [row, rows] }, reducer);
        } else {
            return false;
        }
    }
    true
}

/// Does a reduction of a few elements in a few loops, or one whose loops merge into a short panel. Otherwise it returns false.
///
/// # Safety
///
/// That of [`reduce`](super::reduce), for the operands, which are equally large and not empty.
#[inline(never)] // Keeps the list of loops out of the frames of other jobs.
pub unsafe fn try_nest(operands @ [dst, src]: &[Operand; 2], reducer: &mut dyn Reducer) -> bool {
    let memories = [&dst.memory, &src.memory];
    // In the source's order, a permuted or flipped source often has no gaps.
    with_small_nest(operands, 1, usize::MAX, |nest, _| {
        let [row, rows] = [0, 1].map(|place| nest.loops.get(place).copied().unwrap_or(Loop::ONCE));
        // SAFETY: the nest is the whole job, and has no swizzle.
        unsafe {
            match nest.loops[..] {
                [] | [_] | [_, _] => return try_panel(memories, Panel { start: nest.start, row, rows }, reducer),
                [_, _, third] if try_batch(memories, nest.start, [row, rows, third], reducer) => return true,
                _ => {}
            }
            try_one_by_one(memories, nest, reducer)
        }
    })
}

/// Does a reduction of few enough elements, or else returns false.
///
/// # Safety
///
/// That of [`try_panel`], for the nest. It has a loop, and is in the source's order.
#[inline(always)]
unsafe fn try_one_by_one<const ROOM: usize>(
    memories @ [dst, src]: [&Memory; 2],
    nest: &mut Nest<2, ROOM>,
    reducer: &mut dyn Reducer,
) -> bool {
    let (addends, loops) = (addends(&nest.loops), &mut nest.loops);
    let suits = volume(loops) <= most_one_by_one(memories, &loops[0])
        && one_by_one::is_accurate(loops, addends)
        // The loop that runs once counts as reduced.
        && (addends > 1 || loops.try_push(Loop::ONCE).is_ok());
    if suits {
        one_by_one::arrange(loops);
        // SAFETY: the nest is the whole job, and one of its loops is reduced.
        unsafe { one_by_one::add_nest(Totals::blank(dst.origin), src.origin, nest, reducer) };
    }
    suits
}

/// Adds up the rows of each matrix in a small batch, if neither they nor their totals have gaps. Otherwise it returns false.
///
/// # Safety
///
/// That of [`try_panel`], for these loops from the offsets `start`.
#[inline]
unsafe fn try_batch(
    [dst, src]: [&Memory; 2],
    start: [isize; 2],
    loops @ [row, second, third]: [Loop<2>; 3],
    reducer: &mut dyn Reducer,
) -> bool {
    let [rows, batch] = if is_kept(&second) { [third, second] } else { [second, third] };
    let suits = row.steps_by([dst.size as isize, src.size as isize])
        && (!is_kept(&rows) && is_kept(&batch))
        && rows.extent <= MOST_ROWS
        && volume(&loops) / BATCH_FACTOR <= Machine::few_elements();
    if suits {
        let (totals, rows) = (dst.address(start[0]), Loop { extent: rows.extent, strides: [rows.strides[1]] });
        // SAFETY: the loops are the whole job, and each step of the batch has totals of its own.
        unsafe { reducer.add_rows(Totals::blank(totals), src.address(start[1]), row.extent, rows.into(), batch) };
    }
    suits
}

/// The most elements that are added one by one in less time than a plan would take. The source's `fastest` loop tells if it has gaps.
#[inline(always)]
fn most_one_by_one([dst, src]: [&Memory; 2], fastest: &Loop<2>) -> usize {
    // Vectors gain the more, the narrower the elements. With gaps, they gain only after a copy.
    let factor = 2 + (dst.size + src.size).min(12);
    Machine::few_elements().saturating_mul(if fastest.rank_in(1) < src.size { factor } else { 2 * factor })
}
