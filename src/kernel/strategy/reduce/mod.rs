//! Reducing some loops of a source, and keeping the others in a destination.
//!
//! The destination is made a tile at a time. A [`plan`] cuts the source into blocks, and a [`reducer`] adds each to the
//! tile's totals: across its rows, [`along`] them, or in [`fours`] if they are many and short. A [`cascade`] keeps the
//! totals accurate, and a copy writes them out unless they are in place.

mod along;
mod cascade;
mod fours;
mod plan;
pub mod reducer;
pub mod small;

use super::copy::copy_nest;
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::prefetch::lead;
use crate::walk::block::Blocks;
use crate::walk::{Loop, Nest, volume};
pub use along::add_lone_row;
use cascade::Cascade;
pub use plan::is_kept;
use plan::{Plan, ROWS_AT_ONCE, STAGED_BYTES, Way};
use reducer::{LONGEST_ROW, Reducer};

/// Overwrites each element of `dst` with the total of those elements of `src` that the nest pairs
/// with it. The nest is in the source's order, and its strides count bytes.
///
/// # Safety
///
/// At each step `src` may be read and `dst` written, and no element is in both. Only a stride of 0 repeats
/// an element of `dst`. The elements are aligned, are those of the reducer, and have 1 to 64 bytes.
#[inline(never)] // Keeps the buffers out of the frames of small jobs.
pub unsafe fn reduce(dst: &Memory, src: &Memory, nest: &mut Nest<2>, machine: Machine, reducer: &mut dyn Reducer) {
    // The plan takes at least two loops, of which the last runs once.
    if nest.loops.is_empty() {
        nest.loops.push(Loop::ONCE);
    }
    nest.loops.push(Loop::ONCE);
    let Plan { way, extents, addends } = Plan::new(&mut nest.loops, src, dst.size);
    let (front, lanes) = if let Way::Across { front, lanes, .. } = way { (front, lanes) } else { (0, 1) };
    buffer!(room: cascade::BYTES);
    buffer!(buffer: STAGED_BYTES);
    let cascade = Cascade::new(room, addends, dst.size);
    let prefetches = volume(&nest.loops).saturating_mul(src.size) >= machine.contended_bytes();
    let mut job = Reduction { dst, src, cascade, buffer, reducer, prefetches, machine: machine.within_caches() };

    // All the blocks of one tile come before those of the next.
    let mut blocks = Blocks::new(&nest.loops, nest.start, &extents, is_kept);
    loop {
        // The totals lie in the order of the kept loops, with no gaps.
        let (mut out, mut len) = (Nest::new(), 1);
        out.start[0] = blocks.start[0];
        for Loop { extent, strides: [stride, _] } in blocks.inside().filter(is_kept) {
            out.push(Loop { extent, strides: [stride, (len * dst.size) as isize] });
            len *= extent;
        }
        let width = blocks.extents[..front].iter().product();
        // Totals that have no gaps in the destination either are added up there, which saves a copy. That does
        // not pay for many passes over them, since the destination may not be aligned.
        let is_dense = out.loops.iter().all(|each| each.strides[0] == each.strides[1]);
        let in_place =
            is_dense && lanes == 1 && dst.swizzle.is_none() && (way == Way::Along || addends <= plan::MOST_ROWS);
        job.cascade.start(len * lanes, in_place.then(|| dst.address(out.start[0])));
        // SAFETY: each block is a part of the source, and its totals are those of `out`.
        unsafe {
            let moved = loop {
                job.add(&blocks, way);
                match blocks.advance() {
                    Some(moved) if !is_kept(&nest.loops[moved.along]) => {}
                    moved => break moved,
                }
            };
            job.cascade.finish(job.reducer);
            if !in_place {
                job.write_out(&mut out, len, lanes, width);
            }
            if moved.is_none() {
                return;
            }
        }
    }
}

struct Reduction<'a> {
    dst: &'a Memory,
    src: &'a Memory,
    cascade: Cascade,
    /// Has `STAGED_BYTES`.
    buffer: *mut u8,
    reducer: &'a mut dyn Reducer,
    /// Whether the source may come from main memory. Prefetching slows a smaller one.
    prefetches: bool,
    machine: Machine,
}

impl Reduction<'_> {
    /// Adds the current block to the totals.
    ///
    /// # Safety
    ///
    /// That of [`reduce`]: `src` may be read, and the elements are the reducer's. The blocks, the
    /// way and the cascade come from one plan.
    #[inline]
    unsafe fn add(&mut self, blocks: &Blocks<2>, way: Way) {
        let inside = |place| blocks.inside().nth(place).unwrap_or(Loop::ONCE);
        let (totals, size) = (self.cascade.totals, self.dst.size);
        let Way::Across { front, lanes, staged } = way else {
            let (src, len, mut rows) = (self.src.address(blocks.start[1]), blocks.extents[0], inside(1));
            if self.prefetches {
                self.reducer.set_lead(lead(len * self.src.size, rows.strides[1]));
            }
            if len > LONGEST_ROW {
                // SAFETY: the plan found a row without gaps, and left so long a one alone in its block.
                return unsafe { along::add_long_row(self.reducer, &mut self.cascade, src, self.src.size, len) };
            }
            rows.strides[0] = if is_kept(&rows) { size as isize } else { 0 };
            // SAFETY: the plan found rows without gaps, and the cascade has a total for each that is kept.
            return unsafe {
                self.cascade.expect(if is_kept(&rows) { 1 } else { rows.extent }, self.reducer);
                along::add_each_row(self.reducer, (totals, src), [size, self.src.size], len, rows);
            };
        };
        let width: usize = blocks.extents[..front].iter().product();
        let (src, count, pitch, further) = if staged {
            // SAFETY: the caller promises that the blocks are parts of the readable source.
            let elements = unsafe { self.stage(blocks) };
            (self.buffer, elements / width, (width * self.src.size) as isize, Loop::ONCE)
        } else {
            (self.src.address(blocks.start[1]), blocks.extents[1], inside(1).strides[1], inside(2))
        };
        let further = Loop { strides: [(lanes * width * size) as isize, further.strides[1]], ..further };
        let (whole, left) = (Loop { extent: count / lanes, strides: [pitch * lanes as isize] }, count % lanes);
        if self.prefetches && !staged {
            self.reducer.set_lead(lead(width * lanes * self.src.size, whole.strides[0]));
        }
        // SAFETY: each row has `width` elements, and where several are taken as one they adjoin.
        // The cascade has that many totals for each lane of each further step.
        unsafe {
            self.cascade.expect(count.div_ceil(lanes * ROWS_AT_ONCE), self.reducer);
            self.reducer.add_rows(totals, src, width * lanes, whole, further);
            if left != 0 {
                let rest = src.offset((count - left) as isize * pitch);
                self.reducer.add_rows(totals, rest, width * left, Loop::ONCE, further);
            }
        }
    }

    /// Copies the current block to the buffer, in the order of its loops. Returns its count of elements.
    ///
    /// # Safety
    ///
    /// The current block is a part of the source, which may be read.
    unsafe fn stage(&self, blocks: &Blocks<2>) -> usize {
        let (mut nest, mut len) = (Nest::new(), 1);
        nest.start[1] = blocks.start[1];
        for Loop { extent, strides: [_, stride] } in blocks.inside() {
            nest.push(Loop { extent, strides: [(len * self.src.size) as isize, stride] });
            len *= extent;
        }
        assert!(len * self.src.size <= STAGED_BYTES);
        // SAFETY: the block is a part of the source, and the buffer has room for it.
        unsafe { copy_nest(&Memory::plain(self.buffer, self.src.size), self.src, &mut nest, self.machine) };
        len
    }

    /// Folds the `lanes` sets of `len` totals into one, and copies that to the destination by `out`. The sets take
    /// turns, `width` totals at a time.
    ///
    /// # Safety
    ///
    /// The cascade is finished, and `out` pairs `len` of its totals with elements of the destination. It was started
    /// on `lanes * len` of them, `lanes` is a power of two, and `width` divides `len`.
    unsafe fn write_out(&mut self, out: &mut Nest<2>, len: usize, mut lanes: usize, width: usize) {
        let (mut totals, size) = (self.cascade.totals, self.dst.size);
        if lanes > 1 && width < len {
            // With each set in one piece, a single call adds half of them to the others.
            let (mut sets, turn) = (Nest::new(), width * size);
            sets.push(Loop { extent: lanes, strides: [(len * size) as isize, turn as isize] });
            sets.push(Loop { extent: len / width, strides: [turn as isize, (lanes * turn) as isize] });
            let [to, from] = [self.buffer, totals].map(|start| Memory::plain(start, turn));
            const { assert!(cascade::LEVEL_BYTES <= STAGED_BYTES) };
            // SAFETY: the loops visit each turn of the totals once, and the buffer has room for all of them.
            unsafe { copy_nest(&to, &from, &mut sets, self.machine) };
            totals = self.buffer;
        }
        // SAFETY: the added block has initialised `lanes * len` totals, and a power of two halves
        // evenly. The caller promises that `out` leads to elements of `dst`.
        unsafe {
            while lanes > 1 {
                lanes /= 2;
                self.reducer.merge(totals, totals.add(lanes * len * size), lanes * len);
            }
            copy_nest(self.dst, &Memory::plain(totals, size), out, self.machine);
        }
    }
}
