//! The strategies for a short reduction, which add straight to the destination.

use super::along::add_each_row;
use super::reducer::{LONG_ROW, LONGEST_ROW, Reducer, Totals};
use super::way::{MOST_ROWS, is_kept};
use crate::kernel::machine::{LEAST_FAR_BYTES, Machine};
use crate::kernel::operand::{Memory, Operand, with_small_nest};
use crate::walk::{Loop, Nest, Panel, bring_longest_to, offsets_at, volume};

/// So many elements in a row repay the set-up of a tile of totals.
const MANY_ELEMENTS: usize = 2048;

/// A row with gaps is added up so many elements at a time.
const STRETCH: usize = 32;

/// A plan costs as much as adding this many times the machine's `few_elements` one by one.
const PLANNING_COST: usize = 2;
/// A batch of small matrices is added in vectors, and so this many times as fast as one by one.
const VECTOR_GAIN: usize = 20;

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
    if rows.extent == 1 && !is_kept(&row) && row.strides[1] != src.size as isize && row.extent <= STRETCH * MOST_ROWS {
        // SAFETY: the row is the whole job.
        unsafe { total_row_with_gaps(dst.origin, src.origin, row, reducer) };
        return true;
    }
    let kept = if is_kept(&row) { row } else { rows };
    let totals = if is_kept(&kept) { kept.extent } else { 1 };
    let is_dense = row.strides[1] == src.size as isize && (totals == 1 || kept.strides[0] == dst.size as isize);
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
    if !is_dense || !is_short || (is_kept(&row) && is_kept(&rows)) {
        return false;
    }
    // SAFETY: the totals and each row have no gaps.
    unsafe {
        if is_kept(&row) {
            reducer.add_rows(
                Totals::blank(dst.origin),
                src.origin,
                row.extent,
                Loop { extent: rows.extent, strides: [rows.strides[1]] }.into(),
                Loop::ONCE,
            );
        } else {
            add_each_row(reducer, (Totals::blank(dst.origin), src.origin), [dst.size, src.size], row.extent, rows);
        }
    }
    true
}

/// Adds up the rows of each matrix in a small `batch`, if neither they nor the totals have gaps. Otherwise it returns false.
///
/// # Safety
///
/// That of [`try_reduce`], for these loops from the offsets `start`.
#[inline]
unsafe fn try_batch(
    [dst, src]: [&Memory; 2],
    start: [isize; 2],
    loops @ [row, rows, batch]: [Loop<2>; 3],
    reducer: &mut dyn Reducer,
) -> bool {
    let is_dense =
        row.steps_by([dst.size as isize, src.size as isize]) && batch.strides[0] == (row.extent * dst.size) as isize;
    let suits = is_dense
        && !is_kept(&rows)
        && rows.extent <= MOST_ROWS
        && volume(&loops) / (PLANNING_COST * VECTOR_GAIN) <= Machine::few_elements();
    if suits {
        let (totals, rows) = (dst.address(start[0]), Loop { extent: rows.extent, strides: [rows.strides[1]] });
        // SAFETY: the loops are the whole job, and all their totals adjoin.
        unsafe { reducer.add_rows(Totals::blank(totals), src.address(start[1]), row.extent, rows.into(), batch) };
    }
    suits
}

/// Sets the total of a lone row, such as a matrix's column. It goes in stretches, which need not wait for one another.
///
/// # Safety
///
/// That of [`Reducer::add_one_by_one`], for one total, which need not be initialised, and the row's stride in the source.
unsafe fn total_row_with_gaps(total: *mut u8, src: *const u8, row: Loop<2>, reducer: &mut dyn Reducer) {
    let stretch = Loop { extent: STRETCH, strides: [row.strides[1]] };
    let stretches = Loop { extent: row.extent / STRETCH, ..row.scaled([STRETCH; 2]) };
    let rest = src.wrapping_offset(stretches.advance([0; 2], stretches.extent)[1]);
    // SAFETY: the stretches and the rest make up the row, and the first call sets the total.
    unsafe {
        reducer.add_one_by_one(total, rest, Loop { extent: row.extent % STRETCH, ..stretch }, Loop::ONCE, true);
        reducer.add_one_by_one(total, src, stretch, stretches, false);
    }
}

/// Does a reduction of a few elements in any number of loops, or one to a lone total whose loops merge into a short panel.
/// Otherwise it returns false.
///
/// # Safety
///
/// That of [`reduce`](super::reduce), for the operands, which are equally large and not empty.
#[inline(never)] // Keeps the list of loops out of the frames of other jobs.
pub unsafe fn try_nest(operands @ [dst, src]: &[Operand; 2], reducer: &mut dyn Reducer) -> bool {
    let few = Machine::few_elements().saturating_mul(PLANNING_COST);
    let has_one_total = dst.leaves.iter().all(|leaf| leaf.stride == 0);
    with_small_nest(operands, if has_one_total { usize::MAX } else { few }, |nest, elements| {
        if has_one_total {
            nest.order_by(1);
            // SAFETY: the nest is the whole job, and has no swizzle.
            if unsafe { try_in_source_order(&dst.memory, &src.memory, nest, reducer) } {
                return true;
            }
        }
        if elements > few {
            return false;
        }
        // In the destination's order, the kept loops come first.
        if let [row, batch, rows] = nest.loops[..]
            // SAFETY: the nest is the whole job, and has no swizzle.
            && unsafe { try_batch([&dst.memory, &src.memory], nest.start, [row, rows, batch], reducer) }
        {
            return true;
        }
        let count = nest.loops.iter().take_while(|each| is_kept(each)).count();
        let (mut kept, mut reduced) = nest.loops.split_at_mut(count);
        let Loop { extent, strides: [_, stride] } = take_longest(&mut reduced);
        let rows = take_longest(if kept.is_empty() { &mut reduced } else { &mut kept });
        // So many additions in a row would be slow, and less accurate than a tree.
        if extent > MOST_ROWS {
            return false;
        }
        let row = Loop { extent, strides: [stride] };
        // SAFETY: the loops pair each element with its total. A lone total is cleared, and others are set by their first part.
        unsafe {
            if !is_kept(&rows) {
                reducer.clear(dst.memory.origin, 1);
            }
            for corner in (0..volume(kept)).map(|step| offsets_at(kept, nest.start, step)) {
                for part in 0..volume(reduced) {
                    let [to, from] = offsets_at(reduced, corner, part);
                    let (totals, elements) = (dst.memory.origin.offset(to), src.memory.origin.offset(from));
                    reducer.add_one_by_one(totals, elements, row, rows, part == 0 && is_kept(&rows));
                }
            }
        }
        true
    })
}

/// Takes a nest in the source's order, in which a permuted or flipped source often has no gaps. If that is a
/// panel, the rest is as for [`try_reduce`], and for three loops as for [`try_batch`].
///
/// # Safety
///
/// That of [`try_reduce`], for a nest that may start at any offset.
#[inline(always)]
pub unsafe fn try_in_source_order<const ROOM: usize>(
    dst: &Memory,
    src: &Memory,
    nest: &Nest<2, ROOM>,
    reducer: &mut dyn Reducer,
) -> bool {
    if let [row, rows, batch] = nest.loops[..] {
        // SAFETY: these are all the nest's loops.
        return unsafe { try_batch([dst, src], nest.start, [row, rows, batch], reducer) };
    }
    let [row, rows] = [0, 1].map(|place| nest.loops.get(place).copied().unwrap_or(Loop::ONCE));
    let [dst, src] = [(dst, 0), (src, 1)].map(|(memory, k)| Memory::plain(memory.address(nest.start[k]), memory.size));
    // SAFETY: the panel is the whole job, from the source's first element in memory.
    nest.loops.len() <= 2 && unsafe { try_reduce(&dst, &src, Panel { start: [0; 2], row, rows }, reducer) }
}

/// Takes the longest loop off the list. An empty list gives the loop that runs once.
#[inline(always)]
fn take_longest(loops: &mut &mut [Loop<2>]) -> Loop<2> {
    bring_longest_to(loops, 0, |each| each.extent);
    loops.split_off_first_mut().map_or(Loop::ONCE, |longest| *longest)
}
