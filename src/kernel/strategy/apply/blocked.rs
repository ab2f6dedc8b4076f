//! Running a closure block by block, with some operands staged in a buffer.

use arrayvec::ArrayVec;

use super::ahead::Footprints;
use super::batch::{Body, OPERANDS};
use super::rows::{LONG_ROW, RowPlan};
use super::slices::run_in_strips;
use super::stage::dst_first;
use super::stream::{SLICE_ROWS, STREAMED_ROW_BYTES, Stream};
use super::traffic::permutes_rows;
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::{LINE, LONG_RUN, PAGE, WAYS, is_spread, overfill_a_set};
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::kernel::simd::streaming::{StreamKernel, Streamer, Tail};
use crate::kernel::strategy::copy::copy_nest;
use crate::walk::block::{BLOCK_LOOPS, Blocks, Extents, Growth};
use crate::walk::{Access, Loop, MOST_LOOPS, Nest, bring_longest_to, crosses, footprint, is_broadcast, volume};

/// Bytes of staged elements in a block. With none staged, it is those of all its elements, or half of those if
/// its rows have no gaps.
const LARGE_BLOCK: usize = 64 << 10;
/// The same where the copy that stages an operand may take much more stack for buffers of its own.
const SMALL_BLOCK: usize = 32 << 10;

/// Rows whose length is a multiple of this would evict one another, and get a line of padding.
const COLLIDING_BYTES: usize = 8 * LINE;

/// Room for a block, with that padding.
const fn buffer_bytes(block_bytes: usize) -> usize {
    block_bytes + block_bytes / 8 + OPERANDS * LINE
}

/// Where each step from block to block leads to other pages of a streamed destination, the loop that they follow is
/// cut into strips of at most this many steps. Each page is then used again before the processor forgets its address.
const STRIP_STEPS: usize = 2048;

pub struct BlockedJob<'a> {
    /// The job uses it up: it ends as the last strip.
    pub nest: &'a mut Nest<OPERANDS>,
    pub memories: &'a [Memory; OPERANDS],
    pub access: &'a [Access; OPERANDS],
    /// With `None`, nothing is staged, and the closure follows the operands' own strides.
    pub rows: Option<RowPlan>,
    /// As in [`Traffic`](super::traffic::Traffic).
    pub is_far: bool,
    pub stream: Option<StreamKernel>,
    pub machine: Machine,
}

/// Where the closure finds a block: in place, or in the buffer.
struct Workplace {
    origins: [*mut u8; OPERANDS],
    /// For each loop of the nest.
    strides: ArrayVec<[isize; OPERANDS], MOST_LOOPS>,
}

impl BlockedJob<'_> {
    /// # Safety
    ///
    /// That of `apply`: each operand may be used as `access` says. The nest has a loop, `rows` was
    /// chosen for it, and each swizzled operand is staged. With a `stream`, the first operand is
    /// only written, and has elements of 1 to 64 bytes.
    pub unsafe fn run(mut self, body: &mut Body) {
        let is_small = (0..OPERANDS).any(|k| self.is_staged(k) && self.may_need_own_buffer(k));
        // Only the small block leaves room for a copy's own buffers.
        (self.machine.has_stack_to_spare, self.machine.may_pack_records) = (is_small, is_small);

        let followed = self.followed();
        let place =
            (0..self.nest.loops.len()).min_by_key(|&place| self.nest.loops[place].rank_in(followed)).unwrap_or(0);
        let (start, whole) = (self.nest.start, self.nest.loops[place]);
        let spans_pages = self.stream.is_some() && place >= self.row_loops() && whole.strides[0].unsigned_abs() >= PAGE;
        let strips = if spans_pages { whole.extent.div_ceil(STRIP_STEPS) } else { 1 };
        let height = whole.extent.div_ceil(strips);
        for first in (0..whole.extent).step_by(height) {
            self.nest.start = whole.advance(start, first);
            self.nest.loops[place].extent = height.min(whole.extent - first);
            // SAFETY: the caller vouches for the job, and a strip has its whole rows. Each buffer fits its block.
            unsafe {
                if is_small {
                    with_buffer::<{ buffer_bytes(SMALL_BLOCK) }>(&mut |at| {
                        self.run_in(at, SMALL_BLOCK, followed, body)
                    });
                } else {
                    with_buffer::<{ buffer_bytes(LARGE_BLOCK) }>(&mut |at| {
                        self.run_in(at, LARGE_BLOCK, followed, body)
                    });
                }
            }
        }
    }

    /// The operand whose runs consecutive blocks continue. That is the largest in place, so that the processor's
    /// prefetcher keeps up with the closure. A streamed job prefetches for itself, and follows its largest staged one,
    /// or else its largest source.
    fn followed(&self) -> usize {
        let follows_staged = self.stream.is_some() && self.rows.is_some();
        let bytes = |k: usize| footprint(&self.nest.loops, k) * self.memories[k].size;
        let suiting = (0..OPERANDS).filter(|&k| self.is_staged(k) == follows_staged).max_by_key(|&k| bytes(k));
        suiting.or_else(|| (1..OPERANDS).max_by_key(|&k| bytes(k))).unwrap_or(0)
    }

    /// # Safety
    ///
    /// The job is fit for [`run`](Self::run). The buffer starts on a cache line, and has `buffer_bytes(block_bytes)`.
    #[inline(never)]
    unsafe fn run_in(&self, buffer: *mut u8, block_bytes: usize, followed: usize, body: &mut Body) {
        let Nest { loops, start } = &*self.nest;
        let extents = self.block_extents(block_bytes);
        let mut workplace = Workplace { origins: self.memories.map(|memory| memory.origin), strides: ArrayVec::new() };
        self.lay_out(&mut workplace, &extents, buffer, buffer_bytes(block_bytes));
        let mut blocks = Blocks::new(loops, *start);
        blocks.cut(&extents, |each| each.rank_in(followed));
        let streams = self.stream.is_some()
            && self.rows.is_some()
            && !self.is_staged(0)
            && self.adjoining_results(&extents) >= STREAMED_ROW_BYTES;
        let mut tails = [Tail::NONE; SLICE_ROWS];
        let mut streamer = self.stream.filter(|_| streams).map(|kernel| Streamer::new(kernel, &mut tails));
        let (mut footprints, prefetches) =
            (Footprints::new(), self.is_far_and_crossed_in_place() || self.is_far_and_out_of_order());
        if streams || prefetches {
            self.memories.iter().for_each(|memory| footprints.push(memory, blocks.inside()));
        }
        if streams {
            blocks.align(0, self.memories[0].address(start[0]).addr(), LINE);
        }

        // With nothing staged, each element of a row may lie in another row of a transposed operand.
        let collides = |&k: &usize| self.rows.is_none() && overfill_a_set(extents[0], loops[0].strides[k]);
        let colliding = (0..OPERANDS).find(collides);

        // The offset of the block that the buffer holds, for each operand that is only read.
        let mut buffered = [None; OPERANDS];
        loop {
            if streams {
                footprints.fetch_edges(blocks.start[0]);
                footprints.fetch_edges(blocks.start[0] + footprints.written_run() as isize);
            }
            for k in (0..OPERANDS).filter(|&k| self.is_staged(k) && self.access[k] != Access::Write) {
                if buffered[k].replace(blocks.start[k]) != Some(blocks.start[k]) || self.access[k] != Access::Read {
                    // SAFETY: the block is a part of the operand, and the workplace has room for it.
                    unsafe { self.transfer(k, &blocks, &workplace, false) };
                }
            }
            let block = self.loops_in(&blocks, &workplace);
            let now_and_next = || [blocks.start, blocks.next_start().unwrap_or(blocks.start)];
            let run = |body: &mut Body, block: Nest<OPERANDS, BLOCK_LOOPS>| match colliding {
                Some(k) => run_in_strips(body, &workplace.origins, block, k),
                None => body.run_nest(&workplace.origins, &block),
            };
            if let Some(streamer) = &mut streamer {
                let mut ahead = footprints.sources_ahead(now_and_next());
                let mut stream = Stream::new(streamer, &mut ahead);
                // SAFETY: a streamed operand is in place with no gaps in its rows, and is only written.
                block.for_each_panel(block.start, |panel| unsafe {
                    stream.run(body, &workplace.origins, panel);
                });
            } else if prefetches {
                footprints.while_prefetching(now_and_next(), volume(&block.loops), body, |body| run(body, block));
            } else {
                run(body, block);
            }
            for k in (0..OPERANDS).filter(|&k| self.is_staged(k) && self.access[k] != Access::Read) {
                // SAFETY: the operand may be written, and the closure has written each element of its staged block.
                unsafe { self.transfer(k, &blocks, &workplace, true) };
            }
            match blocks.advance() {
                Some(moved) if moved.reshaped => buffered = [None; OPERANDS],
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Whether the closure itself goes across some operand's rows, in main memory. It would then wait for each of their lines.
    /// A copy that stages them has many under way, and gains from prefetches only in a larger job.
    fn is_far_and_crossed_in_place(&self) -> bool {
        let loops = &self.nest.loops;
        // Short gaps are loaded too.
        let step = |k: usize| loops.iter().map(|each| each.strides[k].unsigned_abs()).filter(|&step| step != 0).min();
        let bytes =
            |k: usize| footprint(loops, k).saturating_mul(step(k).unwrap_or(0).min(LINE.max(self.memories[k].size)));
        CAN_PREFETCH
            && self.rows.is_none()
            && (0..OPERANDS).any(|k| crosses(loops, k))
            && (0..OPERANDS).map(bytes).fold(0, usize::saturating_add) / 2 >= self.machine.far_transposed_bytes
    }

    /// Whether the job comes from main memory, and a processor does not foresee the order of some operand's runs.
    fn is_far_and_out_of_order(&self) -> bool {
        let loops = &self.nest.loops;
        CAN_PREFETCH
            && self.is_far
            && (0..OPERANDS).any(|k| crosses(loops, k) || permutes_rows(loops, k, &self.machine))
    }

    fn is_staged(&self, operand: usize) -> bool {
        self.rows.is_some_and(|rows| rows.staged[operand])
    }

    /// Whether the copy of an operand's block may have large buffers: for single bytes in colliding rows, or to
    /// write around gaps.
    fn may_need_own_buffer(&self, k: usize) -> bool {
        let (loops, size) = (&self.nest.loops, self.memories[k].size);
        let span = || loops.iter().map(|each| (each.extent - 1) * each.strides[k].unsigned_abs()).sum::<usize>() + size;
        (size == 1 && loops.iter().any(|each| !is_spread(each.strides[k], WAYS)))
            || (self.access[k] != Access::Read && span() > footprint(loops, k) * size)
    }

    fn row_loops(&self) -> usize {
        self.rows.map_or(1, |rows| rows.loops)
    }

    /// The first operand's bytes in a row of a block with these extents, or in all the rows of a panel if they adjoin.
    fn adjoining_results(&self, extents: &[usize]) -> usize {
        let (row, outer) = extents.split_at(self.row_loops());
        let bytes = row.iter().product::<usize>() * self.memories[0].size;
        let adjoin = self.nest.loops.get(row.len()).is_some_and(|rows| rows.strides[0] == bytes as isize);
        if adjoin { bytes * outer[0] } else { bytes }
    }

    fn block_extents(&self, block_bytes: usize) -> Extents {
        let loops = &self.nest.loops;
        let bytes_of = |counts: &dyn Fn(usize) -> bool| -> usize {
            (0..OPERANDS).filter(|&k| counts(k)).map(|k| self.memories[k].size).sum()
        };
        let staged_bytes = bytes_of(&|k| self.is_staged(k));
        let bytes = match (self.rows, staged_bytes) {
            (None, _) => bytes_of(&|_| true),
            // Rows that are only prefetched gain from blocks twice as large.
            (Some(_), 0) => bytes_of(&|_| true) / 2,
            (Some(_), _) => staged_bytes,
        };
        let most = (block_bytes / bytes.max(1)).max(LONG_ROW);
        let mut extents: Extents = loops.iter().map(|_| 1).collect();
        if self.rows.is_some() {
            // All but the last loop of a row are whole, so that a shorter row is the start of a longer one.
            let mut row = 1;
            for (extent, each) in extents.iter_mut().zip(&loops[..self.row_loops()]) {
                *extent = each.extent.min(LONG_ROW.div_ceil(row).next_power_of_two());
                row *= *extent;
            }
        }
        // An operand in place gets longer runs: the closure stalls at the start of each, while the kernel that stages
        // an operand reads several at once. In a streamed job, prefetching hides most of that stall,
        // but the ends of a streamed run are slow too, which counts where its elements are the wider ones.
        let weights = core::array::from_fn(|k| match self.memories[k].size {
            0 => 0,
            // A broadcast stays cached, and long runs of it would shorten those of the others.
            _ if is_broadcast(loops, k) => 0,
            _ if self.is_staged(k) => 1,
            _ if self.stream.is_some() && self.memories[0].size <= bytes => 2,
            _ if self.stream.is_some() => 8,
            _ => 4,
        });
        Growth { weights, most, enough: most / 2, long_run: LONG_RUN }.grow(loops, &mut extents);
        extents
    }

    /// Fills in a workplace that has no strides yet, and gives each staged operand its part of the buffer.
    fn lay_out(&self, workplace: &mut Workplace, extents: &[usize], buffer: *mut u8, room: usize) {
        workplace.strides.extend(self.nest.loops.iter().map(|each| each.strides));
        let mut used = 0;
        for k in (0..OPERANDS).filter(|&k| self.is_staged(k)) {
            let mut bytes = self.memories[k].size;
            // The copy to the buffer runs along the operand's fastest loop, so that loop's steps get the padding.
            let outer = (self.row_loops()..extents.len()).filter(|&place| extents[place] > 1);
            let padded = outer.min_by_key(|&place| self.nest.loops[place].rank_in(k));
            for (place, (strides, extent)) in workplace.strides.iter_mut().zip(extents).enumerate() {
                if Some(place) == padded && bytes.is_multiple_of(COLLIDING_BYTES) {
                    bytes += LINE;
                }
                // Outside a row, a stride of 0 stays 0, so a broadcast takes no room.
                if place < self.row_loops() || strides[k] != 0 {
                    (strides[k], bytes) = (bytes as isize, bytes * extent);
                }
            }
            workplace.origins[k] = buffer.wrapping_add(used);
            used += bytes.next_multiple_of(LINE);
        }
        assert!(used <= room);
    }

    /// The loops of the current block in the workplace. The first is the row.
    fn loops_in(&self, blocks: &Blocks<OPERANDS>, workplace: &Workplace) -> Nest<OPERANDS, BLOCK_LOOPS> {
        let mut block = Nest::new();
        block.start = core::array::from_fn(|k| if self.is_staged(k) { 0 } else { blocks.start[k] });
        let (row, outer) = blocks.extents.split_at(self.row_loops());
        block.loops.push(Loop { extent: row.iter().product(), strides: workplace.strides[0] });
        for (&extent, &strides) in outer.iter().zip(&workplace.strides[row.len()..]) {
            block.push(Loop { extent, strides });
        }
        // A block stays cached in any order, so a tiny panel can take the longest loop for its rows.
        if matches!(block.loops[..], [row, rows, ..] if row.extent * rows.extent < LONG_ROW) {
            bring_longest_to(&mut block.loops, 1, |each| each.extent);
        }
        block
    }

    /// Copies the current block of an operand to the workplace, or `back`.
    ///
    /// # Safety
    ///
    /// The operand is staged, and the workplace was laid out for these blocks. It may be read, or
    /// to go `back`, it may be written and the workplace holds all of the block.
    unsafe fn transfer(&self, k: usize, blocks: &Blocks<OPERANDS>, workplace: &Workplace, back: bool) {
        let mut nest = Nest::new();
        nest.start = dst_first(0, blocks.start[k], back);
        for (each, strides) in blocks.inside().zip(&workplace.strides).filter(|(_, strides)| strides[k] != 0) {
            nest.push(Loop { extent: each.extent, strides: dst_first(strides[k], each.strides[k], back) });
        }
        let (there, here) = (&self.memories[k], &Memory::plain(workplace.origins[k], self.memories[k].size));
        let [dst, src] = dst_first(here, there, back);
        // SAFETY: the nest pairs the block's elements with distinct places in the buffer, and the
        // caller permits this direction. `price` stages no element of size 0.
        unsafe { copy_nest(dst, src, &mut nest, self.machine.within_caches()) }
    }
}
