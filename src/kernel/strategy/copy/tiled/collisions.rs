//! Which rows would evict one another from a first-level cache.
//!
//! That happens when their stride is at or near a multiple of a large power of two: with 64 sets of
//! 64-byte lines, rows 4,096 bytes apart all share one set. A *sweep* is one pass of a kernel's inner
//! loop. It runs along a few rows of one side, and so touches one line in each of many rows of the other.

use super::runs::{Matrices, Run};
use crate::kernel::simd::cache::{LINE, SETS, SWEEP, WAYS, is_spread, period};
use crate::kernel::simd::vector::REGISTER;

/// With shorter sweeps than this, staging in a buffer is faster.
const SHORTEST_SWEEP: usize = 8;

/// How many rows a kernel crosses at a time, where they do not collide.
pub fn long_sweep(size: usize) -> usize {
    if size < 4 { 2 * SWEEP } else { SWEEP }
}

/// Whether a long sweep along `run` touches more lines of one set, on the other side, than the set holds.
pub fn rows_collide(run: &Run) -> bool {
    first_crowded_row(run, WAYS).is_some()
}

/// A guess at [`rows_collide`] that is quick enough for small copies, since it looks at each of the run's loops alone.
pub fn has_colliding_loop(run: &Run) -> bool {
    run.dims.iter().any(|dim| dim.extent > usize::from(WAYS) && !is_spread(run.row_stride_along(dim), WAYS))
}

/// Whether the rows of the two sides share so few sets that the blocks of one sweep evict one another, however short it is.
pub fn both_sides_collide(Matrices { size, src, dst, .. }: &Matrices) -> bool {
    let sets = |run: &Run| {
        period(run.row_stride(), usize::from(WAYS)).filter(|&sets| run.dims[0].extent > sets * usize::from(WAYS))
    };
    // Smaller elements have more rows in a block.
    sets(src).zip(sets(dst)).is_some_and(|(written, read)| written * read * size <= LINE)
}

/// The longest sweep along `run` that fills at most half of any set, and so leaves room for the run's
/// own side. `None` if a long sweep does so already, or if the answer is below `SHORTEST_SWEEP`.
pub fn short_sweep(run: &Run) -> Option<usize> {
    first_crowded_row(run, WAYS / 2).filter(|&rows| rows >= SHORTEST_SWEEP)
}

/// Whether short sweeps are enough to keep the destination's rows from colliding. The source rows
/// of one block, as many as a register has elements, must then fit the other half of each set.
pub fn suit_short_sweeps(matrices: &Matrices) -> bool {
    // The blocks of small elements also have many destination rows, and need twice the room.
    let room = if matrices.size < 4 { 2 } else { 1 };
    let is_long = short_sweep(&matrices.src).is_some_and(|rows| rows >= room * SHORTEST_SWEEP);
    is_long && first_crowded_row(&matrices.dst, WAYS / 2).is_none_or(|rows| rows >= room * REGISTER / matrices.size)
}

/// The first position in a long sweep along `run` whose row, on the other side, finds `ways` lines in its set already.
fn first_crowded_row(run: &Run, ways: u8) -> Option<usize> {
    if run.len <= usize::from(ways) || (run.dims[0].extent >= run.len.min(SWEEP) && is_spread(run.row_stride(), ways)) {
        return None;
    }
    // Rows within so few bytes have no more lines than that in any set.
    let span: usize = run.dims.iter().map(|dim| (dim.extent - 1) * run.row_stride_along(dim).unsigned_abs()).sum();
    if span + LINE <= usize::from(ways) * SETS * LINE {
        return None;
    }
    let (mut lines_in_set, mut previous) = ([0; SETS], None);
    let (rows, pass, pitch) = (run.len.min(SWEEP), run.dims[0].extent, run.row_stride());
    // To locate a row takes divisions, so that is done once for each pass of the first loop.
    (0..rows).step_by(pass).find_map(|first| {
        let start = run.locate(first).0;
        (first..rows.min(first + pass)).find(|position| {
            let line = start.wrapping_add((position - first) as isize * pitch) as usize / LINE;
            if previous.replace(line) != Some(line) {
                lines_in_set[line % SETS] += 1;
            }
            lines_in_set[line % SETS] > ways
        })
    })
}
