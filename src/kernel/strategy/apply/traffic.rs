//! How much memory a job moves, and whether it should be prefetched, or its results written past the caches.

use arrayvec::ArrayVec;

use super::batch::OPERANDS;
use super::shapes::is_narrow;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, LONG_RUN};
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::{Access, Loop, crosses, footprint, is_broadcast, volume};

/// A matrix with so many elements each way spends little on its edges when it is streamed, and so gains from that sooner.
/// That is lost on a second transposed source, whose staging holds up the stream.
const BROAD_SIDE: usize = 256;

/// A processor keeps up by itself with rows of these bytes if they come from no more runs of memory in turn than this.
fn followed_runs(row_bytes: usize, machine: &Machine) -> usize {
    match row_bytes {
        // It loses track of one run while it reads a long row of another.
        1024.. => 1,
        _ if machine.has_deep_queues => 3,
        _ => 8,
    }
}

/// To permute rows of up to so many bytes is as slow as a transpose.
const SHORT_ROW_BYTES: usize = 2 * LINE;

#[derive(Clone, Copy)]
pub struct Traffic {
    /// Bytes in all the operands, counting a broadcast once.
    pub bytes: usize,
    /// Whether some operand runs across the first one, as a transposed source does.
    pub is_crossed: bool,
    /// Whether it is large enough to come from main memory, for the way in which its operands run.
    pub is_far: bool,
    /// Whether it then has more runs under way than a processor prefetches, and updates its first operand or only reads that.
    /// Such a job cannot be streamed, and is fastest in blocks, each of which prefetches the next.
    pub needs_prefetches: bool,
    /// What to stream the first operand with, if that pays. It is then only written, and has elements of 1 to 64 bytes.
    pub stream: Option<StreamKernel>,
}

impl Traffic {
    /// Takes at least one loop, in the order of the first operand, which has this `access`.
    pub fn of(loops: &[Loop<OPERANDS>], sizes: [usize; OPERANDS], access: Access, machine: Machine) -> Self {
        let bytes_of = |k: usize| footprint(loops, k) * sizes[k];
        let bytes = (0..OPERANDS).map(bytes_of).fold(0, usize::saturating_add);
        let crossing: ArrayVec<usize, OPERANDS> = (0..OPERANDS).filter(|&k| crosses(loops, k)).collect();
        let is_crossed = !crossing.is_empty();
        // A transposed source's fastest loop steps from one written row to the next.
        let crossed_rows = || crossing.iter().filter_map(|&k| loops.iter().min_by_key(|each| each.rank_in(k)));
        let permutes = |most_bytes: usize| {
            (1..OPERANDS).any(|k| permutes_rows(loops, k, &machine) && row_bytes(loops, k) <= most_bytes)
        };
        // A closure stages its transposed sources whether it streams or not, so streaming pays later than in a copy.
        let is_far = if is_crossed {
            // Transposed single bytes count twice: a small tile has more rows of them than a processor prefetches.
            let weight =
                crossing.iter().filter(|&&k| sizes[k] == 1).map(|&k| bytes_of(k)).fold(bytes, usize::saturating_add);
            crossed_rows().any(|rows| {
                let far_bytes = machine.far_bytes_in_rows(rows.extent, rows.strides[0], crossing.len());
                let is_broad = loops[0].extent.min(rows.extent) >= BROAD_SIDE && crossing.len() == 1;
                weight / 5 >= far_bytes / 2 || (is_broad && bytes / 2 >= far_bytes)
            })
        } else {
            machine.streams_in_order(bytes)
                || (bytes / 5 >= machine.far_transposed_bytes / 2 && permutes(SHORT_ROW_BYTES))
        };
        let can_stream = access == Access::Write && (1..=64).contains(&sizes[0]);
        let stream = if can_stream && is_far { machine.backend.stream_kernel() } else { None };
        let has_many_runs =
            |&rows: &Loop<OPERANDS>| !is_narrow(rows, loops[0], sizes) && !is_narrow(loops[0], rows, sizes);
        let needs_prefetches = CAN_PREFETCH
            && is_far
            && access != Access::Write
            && (crossed_rows().any(has_many_runs) || permutes(LONG_RUN));
        Self { bytes, is_crossed, is_far, needs_prefetches, stream }
    }
}

/// Whether the loops take a row from each of more runs of operand `k` than a processor keeps up with, before they continue any.
/// A broadcast needs no prefetching, since it stays cached.
pub fn permutes_rows(loops: &[Loop<OPERANDS>], k: usize, machine: &Machine) -> bool {
    volume(loops_between_rows(loops, k)) > followed_runs(row_bytes(loops, k), machine) && !is_broadcast(loops, k)
}

/// Whether operand `k` has rows of a line or two, which a later loop than the second continues. From main memory, a closure
/// then waits for each row, while a copy reads several at once.
pub fn waits_for_each_row(loops: &[Loop<OPERANDS>], k: usize) -> bool {
    row_bytes(loops, k) <= SHORT_ROW_BYTES && !loops_between_rows(loops, k).is_empty()
}

/// The bytes of operand `k` that the first loop passes.
fn row_bytes(loops: &[Loop<OPERANDS>], k: usize) -> usize {
    loops[0].extent * loops[0].strides[k].unsigned_abs()
}

/// The loops that run after one row of operand `k`, and before the loop that leads to the nearest other row.
fn loops_between_rows(loops: &[Loop<OPERANDS>], k: usize) -> &[Loop<OPERANDS>] {
    let continuing = (1..loops.len()).min_by_key(|&place| loops[place].rank_in(k));
    &loops[1..continuing.unwrap_or(1)]
}
