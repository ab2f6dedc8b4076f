//! Handing a block of the source to the reducer.

use super::cascade::{Cascade, RADIX};
use super::reducer::{LONG_ROW, LONGEST_ROW, Quarters, Reducer, Totals};
use super::way::{MOST_ROWS, STAGED_BYTES, Way, addends, is_kept};
use super::{along, one_by_one};
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::PAGE;
use crate::kernel::simd::prefetch::lead;
use crate::kernel::strategy::copy::copy_nest;
use crate::walk::block::Blocks;
use crate::walk::{Loop, Nest, Panel, offsets_at, volume};

/// How to add any block of certain extents.
pub struct Adder {
    way: Way,
    staged: bool,
    /// Whether the reducer itself reads main memory.
    is_far: bool,
    /// Bytes in a total, and in an element.
    sizes: [usize; 2],
    /// Elements in the way's front loops.
    width: usize,
    /// The two loops after those, over the totals and the elements. The first is reduced.
    panel: Panel<2>,
    /// The further loops, which are kept. For [`Way::OneByOne`] these are all the loops, and there is no panel.
    outer: Nest<2>,
}

impl Adder {
    /// It has to [`fit`](Self::fit) a block first.
    #[inline]
    pub fn new(way: Way, staged: bool, is_far: bool, sizes: [usize; 2]) -> Self {
        let panel = Panel { start: [0; 2], row: Loop::ONCE, rows: Loop::ONCE };
        Self { way, staged, is_far, sizes, width: 1, panel, outer: Nest::new() }
    }

    /// Takes on the extents of the current block.
    #[inline]
    pub fn fit(&mut self, blocks: &Blocks<2>) {
        let (front, lanes) = self.way.row();
        self.width = blocks.extents[..front].iter().product();
        // The bytes of totals, and of staged elements, inside the next loop. They lie as `Tile::fit` and `stage` put them.
        let (mut totals, mut elements) = (lanes * self.width * self.sizes[0], self.width * self.sizes[1]);
        let nest = &mut self.outer;
        nest.loops.clear();
        for each @ Loop { extent, strides: [_, stride] } in blocks.inside().skip(front) {
            let (to, steps) = if is_kept(&each) { (totals as isize, extent) } else { (0, 1) };
            let each = Loop { extent, strides: [to, if self.staged { elements as isize } else { stride }] };
            // The reduced loop stays first, even with one step.
            if nest.loops.is_empty() {
                nest.loops.push(each)
            } else {
                nest.push(each)
            }
            (totals, elements) = (totals * steps, elements.wrapping_mul(extent));
        }
        if self.way == Way::OneByOne {
            return one_by_one::arrange(&mut nest.loops);
        }
        let [row, rows] = [0, 1].map(|place| *nest.loops.get(place).unwrap_or(&Loop::ONCE));
        (self.panel.row, self.panel.rows) = (row, rows);
        nest.loops.drain(..nest.loops.len().min(2));
        // A blank total that came round again would lose what it had been given.
        debug_assert!(nest.loops.iter().all(is_kept) && (self.way == Way::Along || is_kept(&rows) || rows.extent == 1));
    }

    /// How far ahead of each element the reducer should prefetch. The processor does better by itself on long streams.
    pub fn lead(&self) -> isize {
        let (Panel { row, rows, .. }, [total_size, size]) = (self.panel, self.sizes);
        match self.way {
            // Each turn would take so little of a line that the prefetches set the pace.
            Way::Along if total_size == 1 => 0,
            // Rows without gaps between them are long streams. But elements that are widened, or have under 4 bytes,
            // take too many instructions for the processor to run far ahead.
            Way::Along
                if size >= total_size.max(4)
                    && (rows.extent == 1 || rows.strides[1] == (row.extent * size) as isize) =>
            {
                0
            }
            Way::Along => lead(row.extent * size, rows.strides[1]),
            Way::Across { lanes, .. } => self.lead_across(lanes),
            Way::OneByOne => 0,
        }
    }

    /// [`lead`](Self::lead), for a way across with these lanes.
    fn lead_across(&self, lanes: usize) -> isize {
        let Panel { row: Loop { extent: count, strides: [_, pitch] }, rows: batch, .. } = self.panel;
        let (row_bytes, is_short) = (self.width * self.sizes[1], self.width * lanes < LONG_ROW);
        if is_short && batch.strides[1].unsigned_abs().max(count * pitch.unsigned_abs()) < PAGE {
            // Short rows are read a few columns at a time, which a processor foresees only within a page.
            0
        } else if batch.extent > 1 {
            // A matrix is not read in order, so it prefetches the next of its batch, and not its own later rows.
            batch.strides[1]
        } else if is_short {
            pitch.wrapping_mul(count.min(lanes * MOST_ROWS) as isize)
        } else if count > lanes * MOST_ROWS && pitch == row_bytes as isize {
            0
        } else {
            lead(row_bytes * lanes, pitch.wrapping_mul(lanes as isize))
        }
    }

    /// Adds the block at `src` to the cascade's totals.
    ///
    /// # Safety
    ///
    /// The block may be read, has the reducer's elements and the fitted extents, and is staged if the adder is. The way is
    /// that of its plan. The cascade is fit for [`Cascade::expect`], and was started on the block's tile.
    #[inline]
    pub unsafe fn add(&self, src: *const u8, cascade: &mut Cascade, reducer: &mut dyn Reducer) {
        let Panel { row: first, rows: second, .. } = self.panel;
        match self.way {
            // SAFETY: the row has no gaps, and without a second loop it is the whole block.
            Way::Along if first.extent > LONGEST_ROW && second.extent == 1 => unsafe {
                along::add_long_row(reducer, cascade, src, self.sizes[1], first.extent);
            },
            // SAFETY: the rows have no gaps, and the cascade has a total for each that is kept.
            Way::Along => unsafe {
                let totals = cascade.expect(if is_kept(&second) { 1 } else { second.extent }, reducer);
                for corner in self.corners(totals, src) {
                    along::add_each_row(reducer, corner, self.sizes, first.extent, second, self.is_far);
                }
            },
            // SAFETY: the caller vouches for the block, and that is its way.
            Way::Across { lanes, .. } => unsafe { self.add_across(lanes, src, cascade, reducer) },
            // SAFETY: the nest pairs the block with the cascade's totals, and `fit` has arranged it.
            Way::OneByOne => unsafe {
                let totals = cascade.expect(addends(&self.outer.loops).div_ceil(MOST_ROWS), reducer);
                one_by_one::add_nest(totals, src, &self.outer, reducer);
            },
        }
    }

    /// Adds `lanes` rows at a time to a row of totals. Many long rows go a part of each quarter at a time, so that the
    /// processor sees four long streams.
    ///
    /// # Safety
    ///
    /// That of [`add`](Self::add), for a way across with these lanes.
    #[inline]
    unsafe fn add_across(&self, lanes: usize, src: *const u8, cascade: &mut Cascade, reducer: &mut dyn Reducer) {
        let Panel { row: Loop { extent: count, strides: [_, pitch] }, rows: second, .. } = self.panel;
        let (len, whole, step) = (self.width * lanes, count >> lanes.ilog2(), pitch.wrapping_mul(lanes as isize));
        let quarter = whole / 4;
        for done in (0..quarter.max(1)).step_by(RADIX) {
            let part = RADIX.min(quarter - done);
            // The last turn also takes the rows that do not fill four quarters, and those that do not fill the lanes.
            let (extra, left) = if done + part == quarter { (whole % 4, count - whole * lanes) } else { (0, 0) };
            let (skipped, gap) = if len >= LONG_ROW { (done, quarter - part) } else { (4 * done, 0) };
            let rows = Quarters { rows: Loop { extent: 4 * part + extra, strides: [step] }, gap: gap as isize * step };
            // SAFETY: the turns share out the rows. Each has `width` elements, and where several are taken as one they
            // adjoin. The cascade has that many totals for each lane, at each step of the kept loops.
            unsafe {
                let totals = cascade.expect(part + usize::from(extra + left != 0), reducer);
                for (totals, src) in self.corners(totals, src) {
                    reducer.add_rows(totals, src.offset(skipped as isize * step), len, rows, second);
                    if left != 0 {
                        let rest = src.offset((count - left) as isize * pitch);
                        reducer.add_rows(
                            Totals::begun(totals.start),
                            rest,
                            self.width * left,
                            Loop::ONCE.into(),
                            second,
                        );
                    }
                }
            }
        }
    }

    /// The totals and the elements at each step of the further loops.
    #[inline]
    fn corners(&self, totals: Totals, src: *const u8) -> impl Iterator<Item = (Totals, *const u8)> {
        let offsets = (0..volume(&self.outer.loops)).map(|step| offsets_at(&self.outer.loops, [0; 2], step));
        offsets.map(move |[to, from]| (totals.offset(to), src.wrapping_offset(from)))
    }
}

/// Copies the current block of `src` to `buffer`, in the order of its loops.
///
/// # Safety
///
/// The block is a part of the source, which may be read. The buffer has `STAGED_BYTES`.
pub unsafe fn stage(buffer: *mut u8, src: &Memory, blocks: &Blocks<2>, machine: Machine) {
    let (mut nest, mut bytes) = (Nest::new(), src.size);
    nest.start[1] = blocks.start[1];
    for Loop { extent, strides: [_, stride] } in blocks.inside() {
        nest.push(Loop { extent, strides: [bytes as isize, stride] });
        bytes *= extent;
    }
    assert!(bytes <= STAGED_BYTES);
    // SAFETY: the block is a part of the source, and the buffer has room for it.
    unsafe { copy_nest(&Memory::plain(buffer, src.size), src, &mut nest, machine) };
}
