//! The totals of a part of the destination, and their way into it.

use super::reducer::Reducer;
use super::way::{Way, addends, is_kept};
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::records::MIN_ROW_BYTES;
use crate::kernel::strategy::copy::copy_nest;
use crate::walk::block::{BLOCK_LOOPS, Blocks};
use crate::walk::{Loop, Nest};

pub struct Tile {
    /// Pairs the destination with totals that have no gaps, in their order. Along a reduced loop, several go to one element.
    nest: Nest<2, BLOCK_LOOPS>,
    /// The number of totals, and the bytes in each.
    pub len: usize,
    size: usize,
    /// Whether the destination has an element for each total, in the same order and with no gaps.
    pub is_like_dst: bool,
}

impl Tile {
    /// A single total of `size` bytes.
    #[inline]
    pub fn new(size: usize) -> Self {
        Self { nest: Nest::new(), len: 1, size, is_like_dst: true }
    }

    /// Takes on the totals that the current block is added to.
    #[inline]
    pub fn fit(&mut self, blocks: &Blocks<2>, way: Way) {
        let (front, lanes) = way.row();
        self.nest.loops.clear();
        self.len = 1;
        for (place, each) in blocks.inside().enumerate() {
            if place == front {
                self.push(lanes, 0);
            }
            if place < front || is_kept(&each) {
                self.push(each.extent, each.strides[0]);
            }
        }
        self.is_like_dst = self.nest.loops.iter().all(|each| each.strides[0] == each.strides[1]);
    }

    #[inline]
    fn push(&mut self, extent: usize, stride: isize) {
        self.nest.push(Loop { extent, strides: [stride, (self.len * self.size) as isize] });
        self.len *= extent;
    }

    /// Combines the totals of each element of the destination, and writes it.
    ///
    /// # Safety
    ///
    /// The tile's totals are initialised at `totals`, and are the reducer's. Both they and as many at `spare` may be
    /// overwritten, and so may the tile's elements of `dst`, from the offset `corner`. No two of the three overlap.
    pub unsafe fn write(
        &self,
        dst: &Memory,
        corner: isize,
        [mut totals, mut spare]: [*mut u8; 2],
        reducer: &mut dyn Reducer,
        machine: Machine,
    ) {
        let (size, mut sets, mut out) = (self.size, addends(&self.nest.loops), Nest::new());
        let (len, loops) = (self.len / sets, &mut out.loops);
        loops.extend(self.nest.loops.iter().copied());
        // Neighbours that go to one element, as in the windows of a pooling, are combined in pairs.
        if let Some(&first) = loops.first().filter(|first| is_halved(first)) {
            for _ in 0..first.extent.ilog2() {
                sets /= 2;
                // SAFETY: there are twice as many totals, and room for these at `spare`.
                unsafe { reducer.halve(spare, totals, sets * len) };
                (totals, spare) = (spare, totals);
            }
            loops.remove(0);
            loops.iter_mut().for_each(|each| each.strides[1] /= first.extent as isize);
        }
        // A set has one total for each element. With each set in one piece, a single call adds half of them to the others.
        if !loops.is_sorted_by_key(|each| !is_kept(each)) {
            if let Some(long) = loops.iter().position(|each| leads_transpose(each, size)) {
                loops[..=long].rotate_right(1);
            }
            let (mut gather, mut bytes) = (Nest::new(), size);
            for kept in [true, false] {
                for each in loops.iter_mut().filter(|each| is_kept(each) == kept) {
                    gather.push(Loop { extent: each.extent, strides: [bytes as isize, each.strides[1]] });
                    (each.strides[1], bytes) = (bytes as isize, bytes * each.extent);
                }
            }
            // SAFETY: the loops visit each total once, and give it a place of its own among as many at `spare`.
            unsafe { copy_nest(&Memory::plain(spare, size), &Memory::plain(totals, size), &mut gather, machine) };
            totals = spare;
        }
        loops.retain(|each| is_kept(each));
        out.start[0] = corner;
        // SAFETY: the sets lie one after another, and the kept loops pair the first with elements of `dst`.
        unsafe {
            while let half @ 1.. = sets / 2 {
                sets -= half;
                reducer.merge(totals, totals.add(sets * len * size), half * len);
            }
            copy_nest(dst, &Memory::plain(totals, size), &mut out, machine);
        }
    }
}

/// Whether a tile's first loop is reduced without a transpose.
pub fn is_halved(first: &Loop<2>) -> bool {
    !is_kept(first) && first.extent.is_power_of_two()
}

/// Whether a loop should come first in a buffer. Transposing into long rows is faster than moving a few elements at a time.
pub fn leads_transpose(each: &Loop<2>, size: usize) -> bool {
    is_kept(each) && each.extent.saturating_mul(size) >= MIN_ROW_BYTES
}
