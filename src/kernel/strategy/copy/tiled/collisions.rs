//! Which rows would evict one another from a first-level cache.
//!
//! That happens when their stride is at or near a multiple of a large power of two.

use super::runs::{Matrices, Run};
use crate::kernel::simd::cache::{LINE, SETS, WAYS};

/// Rows in a long sweep of all but the smallest elements.
const SWEEP: usize = 64;
/// Bytes in the widest register that a kernel uses.
const REGISTER: usize = 32;

/// With fewer rows than this, a buffer does better.
const SHORTEST_SWEEP: usize = 8;

/// How many rows a kernel crosses at a time, where they do not collide.
pub fn long_sweep(size: usize) -> usize {
    if size < 4 { 2 * SWEEP } else { SWEEP }
}

/// Whether a long sweep across the rows that `run` places would lose some of their lines.
pub fn rows_collide(run: &Run) -> bool {
    first_crowded_row(run, WAYS).is_some()
}

/// If those rows crowd a set, how many of them leave half of it to the other side, unless that is too few.
pub fn short_sweep(run: &Run) -> Option<usize> {
    first_crowded_row(run, WAYS / 2).filter(|&rows| rows >= SHORTEST_SWEEP)
}

/// Whether short sweeps avoid the collisions of the destination's rows. For that, the source's rows
/// in a block, which has a register's worth of them, must keep to their half of each set.
pub fn suit_short_sweeps(matrices: &Matrices) -> bool {
    // The blocks of small elements also have many destination rows, and need twice the room.
    let room = if matrices.size < 4 { 2 } else { 1 };
    let is_long = short_sweep(&matrices.src).is_some_and(|rows| rows >= room * SHORTEST_SWEEP);
    is_long && first_crowded_row(&matrices.dst, WAYS / 2).is_none_or(|rows| rows >= room * REGISTER / matrices.size)
}

/// The first row of a long sweep that finds `ways` lines in its set already.
fn first_crowded_row(run: &Run, ways: u8) -> Option<usize> {
    if run.len <= usize::from(ways) || (run.dims[0].extent >= run.len.min(SWEEP) && is_spread(run.row_stride(), ways)) {
        return None;
    }
    let mut lines_in_set = [0; SETS];
    let mut previous = None;
    (0..run.len.min(SWEEP)).find(|&position| {
        let line = run.locate(position).0 as usize / LINE;
        if previous.replace(line) != Some(line) {
            lines_in_set[line % SETS] += 1;
        }
        lines_in_set[line % SETS] > ways
    })
}

/// A quick proof that `SWEEP` rows, `pitch` bytes apart, put no more than `ways` lines in any set.
///
/// If they did, two rows that are at most `SWEEP / ways` apart would share a set.
fn is_spread(pitch: isize, ways: u8) -> bool {
    let shares_a_set = |apart: usize| {
        let distance = pitch.unsigned_abs().wrapping_mul(apart);
        distance.wrapping_add(LINE - 1) % (SETS * LINE) < 2 * LINE - 1
    };
    pitch.unsigned_abs() <= LINE || !(1..=(SWEEP - 1) / usize::from(ways)).any(shares_a_set)
}
