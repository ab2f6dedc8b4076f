//! Running a closure on rows that need no staging, but come from outside the core's own caches.
//!
//! A processor prefetches only so far ahead in one run of memory. Taking a few distant runs in turns
//! keeps more lines in flight.

use super::batch::{Body, OPERANDS};
use super::slices::for_each_slice;
use super::stream::{STREAMED_ROW_BYTES, Stream};
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::rows::Lookahead;
use crate::walk::{Loop, Nest, Panel};

const RUNS: usize = 4;

/// How many bytes of one run are taken in a turn, in the operand with the largest elements.
const TURN_BYTES: usize = 1 << 10;

/// A shorter run is over before the processor has started to prefetch it.
const SHORTEST_RUN_BYTES: usize = 16 << 10;

/// With a back end in `streams`, long rows of the first operand are written past the caches.
///
/// # Safety
///
/// The first operand has bytes, and no gaps along the nest's first loop. With `streams`, it is only
/// written, and has elements of up to 64 bytes.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn run(
    body: &mut Body,
    nest: &Nest<OPERANDS>,
    origins: &[*mut u8; OPERANDS],
    streams: Option<&'static dyn Backend>,
) {
    let (sizes, widest) = (body.sizes, body.sizes.into_iter().fold(1, usize::max));
    let stream = streams.filter(|_| nest.loops[0].extent * sizes[0] >= STREAMED_ROW_BYTES).map(Stream);
    let mut run = |panel: &Panel<OPERANDS>, width: usize| match &stream {
        // SAFETY: the caller vouches for the first operand, and `width` is a whole row or at least a line.
        Some(stream) => unsafe {
            stream.run(body, origins, panel, width, &mut { Lookahead::NONE }, &mut core::iter::empty())
        },
        None if width >= panel.row.extent => body.run(origins, panel),
        None => for_each_slice(origins, panel, sizes, [width, RUNS], |slice| (body.visit)(slice)),
    };
    let turn = (TURN_BYTES / widest.next_power_of_two()).max(LINE);
    nest.for_each_panel(nest.start, |panel| {
        let Some((first, runs, rest)) = cut_into_runs(panel, widest) else { return run(panel, panel.row.extent) };
        for step in 0..first.rows.extent {
            run(&Panel { start: first.rows.advance(first.start, step), row: first.row, rows: runs }, turn);
        }
        if rest.row.extent != 0 && rest.rows.extent != 0 {
            run(&rest, rest.row.extent);
        }
    });
}

/// Cuts a long row, or else many rows, into [`RUNS`] equal parts. Returns the first part, the loop over
/// the parts, and the few columns or rows that are left.
fn cut_into_runs(panel: &Panel<OPERANDS>, widest: usize) -> Option<(Panel<OPERANDS>, Loop<OPERANDS>, Panel<OPERANDS>)> {
    // All runs start at the same place in a line of the first operand, so that one cut of a slice suits them all.
    let steps_in_run = |each: Loop<OPERANDS>| {
        let period = LINE >> each.strides[0].trailing_zeros().min(LINE.ilog2());
        each.extent / RUNS / period * period
    };
    let (mut first, mut rest, row_bytes) = (*panel, *panel, panel.row.extent * widest);
    let (cut, left, step_bytes) = if steps_in_run(panel.row) * widest >= SHORTEST_RUN_BYTES {
        (&mut first.row, &mut rest.row, widest)
    } else {
        (&mut first.rows, &mut rest.rows, row_bytes)
    };
    let steps = steps_in_run(*cut);
    if row_bytes < TURN_BYTES || steps.saturating_mul(step_bytes) < SHORTEST_RUN_BYTES {
        return None;
    }
    let runs = Loop { extent: RUNS, ..cut.scaled([steps; OPERANDS]) };
    (cut.extent, left.extent) = (steps, left.extent - RUNS * steps);
    rest.start = runs.advance(rest.start, RUNS);
    Some((first, runs, rest))
}
