//! Prefetching the next block of a large job. Its blocks are many short runs of memory, which the
//! processor's own prefetcher does not foresee.

use arrayvec::ArrayVec;
use core::ops::Range;

use super::batch::{Batch, Body, OPERANDS, addresses};
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::lookahead::Lookahead;
use crate::kernel::simd::prefetch::prefetch_edges;
use crate::walk::block::BLOCK_LOOPS;
use crate::walk::{Loop, Nest, offsets_at, volume};

/// The most runs that are prefetched for a block, over all operands.
const MOST_RUNS: usize = 512;

/// A closure takes a slice of about so many elements between prefetches, and its progress is counted in such steps.
const SLICE: usize = 128;
const STEP: usize = 16;

/// The memory of each operand in a whole block. Only the first operand may be streamed.
pub struct Footprints {
    /// Where each run starts, from its operand's offset in the block.
    starts: ArrayVec<isize, MOST_RUNS>,
    operands: ArrayVec<Footprint, OPERANDS>,
}

struct Footprint {
    origin: *const u8,
    /// Which of the starts are this operand's.
    starts: Range<usize>,
    bytes: usize,
}

impl Footprints {
    /// Of no operands. A constant would have all its room cleared.
    #[inline(always)]
    pub fn new() -> Self {
        Self { starts: ArrayVec::new(), operands: ArrayVec::new() }
    }

    /// Records the runs of the next operand, in a block with these loops.
    pub fn push(&mut self, memory: &Memory, block: impl Iterator<Item = Loop<OPERANDS>>) {
        let (k, mut nest) = (self.operands.len(), Nest::<1, BLOCK_LOOPS>::new());
        let own = block.map(|each| Loop { extent: each.extent, strides: [each.strides[k]] });
        own.filter(|each| each.strides != [0]).for_each(|each| nest.push(each));
        nest.order_by(0);
        let (mut bytes, mut loops) = (memory.size, &nest.loops[..]);
        while let [Loop { extent, strides: [step] }, outer @ ..] = loops
            && *step as usize <= bytes.max(LINE)
        {
            (bytes, loops) = (bytes + (extent - 1) * *step as usize, outer);
        }
        let (first, room) = (self.starts.len(), self.starts.remaining_capacity());
        let count = if bytes == 0 || memory.swizzle.is_some() { 0 } else { volume(loops).min(room) };
        self.starts.extend((0..count).map(|run| offsets_at(loops, nest.start, run)[0]));
        self.operands.push(Footprint { origin: memory.origin, starts: first..first + count, bytes });
    }

    /// Bytes in each of the destination's runs.
    pub fn written_run(&self) -> usize {
        self.operands[0].bytes
    }

    /// Fetches the lines that the destination's runs cover only in part, at the end that is at `offset` in the first.
    pub fn fetch_edges(&self, offset: isize) {
        let Footprint { origin, starts, .. } = &self.operands[0];
        prefetch_edges(origin.wrapping_offset(offset), &self.starts[starts.clone()]);
    }

    /// The sources' memory in the block at `next`, paced to arrive while that at `current` is streamed.
    pub fn sources_ahead(&self, [current, next]: [[isize; OPERANDS]; 2]) -> impl Iterator<Item = Lookahead<'_>> {
        self.ahead(1..OPERANDS, [current, next], self.bytes(0))
    }

    /// Calls `run` with a body that prefetches all of the block at `next`, a little before each slice of the `elements` at `current`.
    pub fn while_prefetching(
        &self,
        [current, next]: [[isize; OPERANDS]; 2],
        elements: usize,
        body: &mut Body,
        run: impl FnOnce(&mut Body),
    ) {
        // A lookahead keeps pace with lines, so each step passes for one.
        let (mut later, mut ahead) =
            (self.ahead(0..OPERANDS, [current, next], elements / STEP * LINE), Lookahead::NONE);
        let visit = &mut |batch @ &Batch { row, rows, .. }: &Batch| {
            let (height, mut slice) = ((SLICE / row.extent.max(1)).max(1), Batch { ..*batch });
            let to_next_slice = rows.advance([0; OPERANDS], height);
            for first in (0..rows.extent).step_by(height) {
                slice.rows.extent = height.min(rows.extent - first);
                if ahead.is_done() {
                    ahead = later.next().unwrap_or(Lookahead::NONE);
                }
                ahead.keep_pace((slice.rows.extent * row.extent).div_ceil(STEP));
                (body.visit)(&slice);
                slice.start = addresses(&slice.start, to_next_slice);
            }
        };
        run(&mut Body { sizes: body.sizes, first: body.first, is_alone: body.is_alone, visit });
    }

    /// The bytes in an operand's runs.
    fn bytes(&self, k: usize) -> usize {
        self.operands[k].starts.len() * self.operands[k].bytes
    }

    /// The memory of these operands in the block at `next`, paced to arrive while so many bytes are `streamed`.
    fn ahead(
        &self,
        operands: Range<usize>,
        [current, next]: [[isize; OPERANDS]; 2],
        streamed: usize,
    ) -> impl Iterator<Item = Lookahead<'_>> {
        let moving = operands.filter(move |&k| next[k] != current[k]);
        let fetched: usize = moving.clone().map(|k| self.bytes(k)).sum();
        moving.map(move |k| {
            let Footprint { origin, starts, bytes } = &self.operands[k];
            let continues = next[k].wrapping_sub(current[k]) == *bytes as isize;
            let streamed = streamed * self.bytes(k) / fetched.max(1);
            Lookahead::new(origin.wrapping_offset(next[k]), &self.starts[starts.clone()], *bytes, continues, streamed)
        })
    }
}
