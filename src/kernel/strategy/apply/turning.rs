//! *Turning* a map's results: the closure runs along its sources, into a buffer, and that is transposed.
//!
//! The closure's pass is then the one that reads long runs of memory. That beats transposing a source of the same size, if
//! the back end stores whole cache lines. The figures here were measured on Zen 5.

use super::batch::OPERANDS;
use super::stage::Sides;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, LONG_RUN, period, share_a_set};
use crate::walk::Loop;

/// Larger results gain nothing.
const LARGEST: usize = 4;

/// A tile has about this many bytes of results for each run of the sources, and has at most so many such runs.
const RUN_BYTES: usize = 2 * LINE;
const MOST_RUNS: usize = 256;

/// A matrix needs this many elements along its sources, and this many bytes along its results.
const SHORTEST_SIDES: Sides = [128, 4 * LINE];

fn is_fast(size: usize, machine: &Machine) -> bool {
    size <= LARGEST && machine.backend.stores_whole_lines()
}

/// The time that turning a result takes, in eighths of that for transposing a source's byte. `None` if the matrix
/// is too small, or the machine turns no faster than it transposes a source.
///
/// The results have `size` bytes. The first loop runs along the sources, and the second along the results.
pub fn cost([across, along]: [&Loop<OPERANDS>; 2], size: usize, machine: &Machine) -> Option<usize> {
    let is_broad = across.extent >= SHORTEST_SIDES[0] && along.extent * size >= SHORTEST_SIDES[1];
    (is_broad && is_fast(size, machine)).then(|| size * if share_a_set(across.strides[0]) { 12 } else { 7 })
}

/// The sides of a tile that is turned into rows `pitch` bytes apart, if those collide.
///
/// A processor has about a hundred stores under way, and each fetches its line in advance. Runs must be long enough
/// to spread those over several sets. Otherwise the lines evict one another before they are written.
pub fn sides(size: usize, pitch: isize, machine: &Machine) -> Option<Sides> {
    let has_few_rows = size == LARGEST;
    let period = period(pitch, if has_few_rows { 2 } else { 4 }).filter(|_| is_fast(size, machine))?;
    let bytes = if period == 1 || has_few_rows { LONG_RUN } else { LONG_RUN / 2 };
    Some([RUN_BYTES / size, (bytes / size).min(MOST_RUNS)])
}
