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

/// Turning a byte takes so many eighths of the time for transposing one of a source: usually, and where the rows crowd into a set.
const USUAL_EIGHTHS: usize = 7;
const CROWDED_EIGHTHS: usize = 12;

fn is_fast(size: usize, machine: &Machine) -> bool {
    size <= LARGEST && machine.backend.stores_whole_lines()
}

/// The time that turning one result takes, if transposing a byte of a source takes `byte_cost`. `None` if the matrix is too
/// small, or the machine turns no faster than it transposes a source.
///
/// The results have `size` bytes. The first loop runs along the sources, and the second along the results.
pub fn cost([across, along]: [&Loop<OPERANDS>; 2], size: usize, byte_cost: usize, machine: &Machine) -> Option<usize> {
    let is_broad = across.extent >= SHORTEST_SIDES[0] && along.extent * size >= SHORTEST_SIDES[1];
    // A block of single bytes has so many rows that two sets are too few for its results, and one for its source.
    let is_crowded = match size {
        1 => period(across.strides[0], 2).is_some() || share_a_set(along.strides[1]),
        _ => share_a_set(across.strides[0]),
    };
    let eighths = if is_crowded { CROWDED_EIGHTHS } else { USUAL_EIGHTHS };
    (is_broad && is_fast(size, machine)).then(|| size * byte_cost * eighths / 8)
}

/// Whether turning beats transposing a lone source of `source_size` bytes. The rest is as for [`cost`].
pub fn beats_source(loops: [&Loop<OPERANDS>; 2], size: usize, source_size: usize, machine: &Machine) -> bool {
    cost(loops, size, 8, machine).is_some_and(|cost| cost < 8 * source_size)
}

/// The sides of a tile that is turned into rows of `len` results, `pitch` bytes apart, if those collide.
///
/// A processor has about a hundred stores under way, and each fetches its line in advance. Runs must be long enough
/// to spread those over several sets. Otherwise the lines evict one another before they are written.
pub fn sides(size: usize, len: usize, pitch: isize, machine: &Machine) -> Option<Sides> {
    // The largest elements have few rows in a block, so those mind only the shortest periods. Their long runs take little room.
    let (longest_period, usual_bytes) = if size == LARGEST { (2, LONG_RUN) } else { (4, LONG_RUN / 2) };
    let period = period(pitch, longest_period).filter(|_| is_fast(size, machine))?;
    let bytes = if period == 1 { LONG_RUN } else { usual_bytes };
    // So the last run of a row must be long too. Under half a line joins the run before it.
    let (line, longest) = (LINE / size, (bytes / size).min(MOST_RUNS));
    let cut = len.saturating_sub(line / 2).max(1);
    Some([RUN_BYTES / size, cut.div_ceil(cut.div_ceil(longest)).next_multiple_of(line)])
}
