//! Running a closure on rows that need no staging, but come from outside the core's own caches.
//!
//! A processor prefetches only so far ahead in one run of memory. Taking a few distant runs in turns
//! keeps more lines in flight, on most processors.

use super::batch::{Body, OPERANDS};
use super::slices::for_each_slice;
use crate::kernel::simd::cache::LINE;
use crate::walk::{Loop, Nest, Panel, volume};

const RUNS: usize = 3;

/// About how many bytes of one run are taken in a turn, over all operands.
const TURN_BYTES: usize = 2 << 10;

/// Operands may jump at the end of each row. With shorter rows, more runs at once only confuse the prefetcher.
const SHORTEST_ROW_BYTES: usize = 4 << 10;

/// A shorter run is over before the processor has started to prefetch it.
const SHORTEST_RUN_BYTES: usize = 16 << 10;

/// Runs `body` on a nest in which no operand with bytes has a swizzle. The first has bytes, and no gaps along the first loop.
#[inline(never)] // Keeps the second nest out of the frames of other jobs.
pub fn run(body: &mut Body, nest: &Nest<OPERANDS>, origins: &[*mut u8; OPERANDS]) {
    let (sizes, widest) = (body.sizes, body.sizes.into_iter().fold(1, usize::max));
    let mut part = nest.clone();
    if let Some((place, steps)) = loop_to_cut(&nest.loops, widest) {
        let runs = Loop { extent: RUNS, ..nest.loops[place].scaled([steps; OPERANDS]) };
        part.loops[place].extent = steps;
        let turn = (TURN_BYTES / sizes.iter().sum::<usize>().next_power_of_two()).max(LINE);
        part.for_each_panel(part.start, |&Panel { start, row, rows }| {
            for step in 0..rows.extent {
                let panel = &Panel { start: rows.advance(start, step), row, rows: runs };
                for_each_slice(origins, panel, sizes, [turn, RUNS], |_, slice| (body.visit)(slice));
            }
        });
        part.loops[place].extent = nest.loops[place].extent - RUNS * steps;
        part.start = runs.advance(part.start, RUNS);
    }
    if volume(&part.loops) != 0 {
        body.run_nest(origins, &part);
    }
}

/// The loop that divides best into [`RUNS`] long runs, and the steps in each. `None` also if the rows are short.
fn loop_to_cut(loops: &[Loop<OPERANDS>], widest: usize) -> Option<(usize, usize)> {
    // All runs start at the same place in a line of the first operand, so that one cut of a slice suits them all.
    let cuts = loops.iter().enumerate().map(|(place, each)| {
        let period = LINE >> each.strides[0].trailing_zeros().min(LINE.ilog2());
        (place, each.extent / RUNS / period * period)
    });
    let bytes = |elements: usize| elements.saturating_mul(widest);
    let long = cuts.filter(|&(place, steps)| bytes(steps * volume(&loops[..place])) >= SHORTEST_RUN_BYTES);
    // Of the loops that leave about equally little over, the outermost has the longest runs.
    long.max_by_key(|&(place, steps)| steps.saturating_mul(8 * RUNS).div_ceil(loops[place].extent))
        .filter(|_| bytes(loops[0].extent) >= SHORTEST_ROW_BYTES)
}
