//! Prefetching the next block while the closure works on this one.
//!
//! A block is many short runs of memory, which a processor does not foresee.

use arrayvec::ArrayVec;

use super::batch::OPERANDS;
use crate::kernel::operand::Memory;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::cache::LINE;
use crate::walk::block::BLOCK_LOOPS;
use crate::walk::{Loop, Nest, offsets_at, volume};

/// Longer runs are fetched in pieces of this size, since a core waits on only so many lines at once.
const PIECE_BYTES: usize = 512;

pub struct Ahead {
    backend: &'static dyn Backend,
    operands: ArrayVec<Runs, OPERANDS>,
}

/// The memory of one operand in a block.
struct Runs {
    operand: usize,
    origin: *const u8,
    /// Where each run starts, from the block's first element.
    starts: Nest<1, { BLOCK_LOOPS + 1 }>,
    bytes: usize,
    /// Whether to fetch only the lines that a run covers in part.
    edges_only: bool,
    /// The offset of the block, and how many of its runs are done.
    block: isize,
    done: usize,
    count: usize,
}

impl Ahead {
    pub fn new(backend: &'static dyn Backend) -> Self {
        Self { backend, operands: ArrayVec::new() }
    }

    /// Takes on an operand, in blocks with these loops. Of one that is `streamed`, only the lines
    /// at the ends of its runs will be read.
    pub fn add(
        &mut self,
        operand: usize,
        memory: &Memory,
        block: impl Iterator<Item = Loop<OPERANDS>>,
        streamed: bool,
    ) {
        let mut starts = Nest::new();
        let own = block.map(|each| Loop { extent: each.extent, strides: [each.strides[operand]] });
        own.filter(|each| each.strides != [0]).for_each(|each| starts.push(each));
        starts.order_by(0);
        let mut bytes = memory.size;
        while let Some(&Loop { extent, strides: [step] }) = starts.loops.first()
            && step as usize <= bytes.max(LINE)
        {
            bytes += (extent - 1) * step as usize;
            starts.loops.remove(0);
        }
        if bytes >= 2 * PIECE_BYTES && !streamed {
            starts.loops.insert(0, Loop { extent: bytes.div_ceil(PIECE_BYTES), strides: [PIECE_BYTES as isize] });
            bytes = PIECE_BYTES;
        }
        let (origin, edges_only) = (memory.origin, streamed);
        self.operands.push(Runs { operand, origin, starts, bytes, edges_only, block: 0, done: 0, count: 0 });
    }

    /// Turns to the block at `next`, if there is one, from that at `current`.
    pub fn aim(&mut self, current: [isize; OPERANDS], next: Option<[isize; OPERANDS]>) {
        for runs in &mut self.operands {
            let block = next.unwrap_or(current)[runs.operand];
            let count = if block == current[runs.operand] { 0 } else { volume(&runs.starts.loops) };
            (runs.block, runs.done, runs.count) = (block.wrapping_add(runs.starts.start[0]), 0, count);
        }
    }

    /// Fetches until the fraction `done / total` of the block is on its way.
    #[inline]
    pub fn keep_pace(&mut self, done: usize, total: usize) {
        for runs in &mut self.operands {
            while runs.done * total < runs.count * done {
                let [offset] = offsets_at(&runs.starts.loops, [runs.block], runs.done);
                let start = runs.origin.wrapping_offset(offset);
                if runs.edges_only {
                    let edges = [start, start.wrapping_add(runs.bytes)].into_iter();
                    edges
                        .filter(|edge| !edge.addr().is_multiple_of(LINE))
                        .for_each(|edge| self.backend.prefetch(edge, 1));
                } else {
                    self.backend.prefetch(start, runs.bytes);
                }
                runs.done += 1;
            }
        }
    }
}
