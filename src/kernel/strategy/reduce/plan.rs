//! Choosing how a block of the source is added to a tile of totals.
//!
//! The nest's operands are the destination and the source. A loop is *kept* if the destination
//! moves along it, and else *reduced*.

use super::along;
use super::cascade::{Cascade, RADIX};
use super::reducer::LONGEST_ROW;
use crate::kernel::operand::Memory;
use crate::walk::block::Extents;
use crate::walk::{Loop, volume};

/// Bytes in a staged block.
pub const STAGED_BYTES: usize = 16 << 10;

/// This many rows count as one addition to the totals: a reducer adds long rows to one another first.
pub const ROWS_AT_ONCE: usize = 4;
pub const MOST_ROWS: usize = ROWS_AT_ONCE * RADIX;

/// Short rows that adjoin are joined into one, each with a set of totals of its own: a *lane*. Folding those costs time,
/// so a lane usually needs [`MOST_ROWS`]. Up to this many lanes pay with fewer: `FEWEST_ROWS` each, if the joined row has
/// no more than `FEW_LANES_BYTES`.
const FEW_LANES: usize = 4;
const FEWEST_ROWS: usize = 16;
const FEW_LANES_BYTES: usize = 256;

/// A matrix of fewer elements is too small to be added where it lies.
const FEW_ELEMENTS: usize = 32;
/// A row that is joined from shorter ones, or staged, gets about this many elements.
const LONG_ROW: usize = 128;
/// So many elements in a row, or in a matrix, repay the set-up of a tile of totals.
pub const MANY_ELEMENTS: usize = 2048;

pub fn is_kept(each: &Loop<2>) -> bool {
    each.strides[0] != 0
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// The first loop is reduced, and each row along it gives one total. The second steps from row to row.
    Along,
    /// The first `front` loops are kept, or run once, and make up a row, and the reduced loops after them step
    /// from row to row. `lanes` adjoining short rows are added as one long row, each into its own
    /// set of totals. Any further kept loop steps from matrix to matrix. With `staged`, the block is copied to a buffer first.
    Across { front: usize, lanes: usize, staged: bool },
}

pub struct Plan {
    pub way: Way,
    /// How far a block reaches along each loop.
    pub extents: Extents,
    /// Elements in each total.
    pub addends: usize,
}

impl Plan {
    /// Takes at least two loops in the source's order, of which the last runs once, and reorders them.
    /// Totals have `size` bytes.
    pub fn new(loops: &mut [Loop<2>], src: &Memory, size: usize) -> Self {
        let addends = loops.iter().filter(|each| !is_kept(each)).map(|each| each.extent).product();
        let (capacity, mut extents) = (Cascade::capacity(addends, size), loops.iter().map(|_| 1).collect::<Extents>());
        let (first, second) = (loops[0], loops[1]);
        let is_dense = first.strides[1] == src.size as isize && src.swizzle.is_none();
        let row = LONG_ROW.min(capacity / 2);
        let lanes_for = |width: usize| 1 << (2 * row / width).min(addends / MOST_ROWS).max(1).ilog2();
        let wraps = !is_kept(&second) && second.strides[1] == first.strides[1].wrapping_mul(first.extent as isize);
        let joined = if is_dense && is_kept(&first) && wraps && volume(loops) >= MANY_ELEMENTS {
            let many = if first.extent * second.extent >= MANY_ELEMENTS { lanes_for(first.extent) } else { 1 };
            let few = ((FEW_LANES_BYTES / src.size).min(capacity) / first.extent).min(second.extent / FEWEST_ROWS);
            many.max(1 << few.clamp(1, FEW_LANES).ilog2())
        } else {
            1
        };

        let way = if is_dense && !is_kept(&first) && along::suits(first.extent, second, [size, src.size]) {
            extents[0] = first.extent;
            if first.extent <= LONGEST_ROW {
                extents[1] = second.extent.min(if is_kept(&second) { capacity } else { RADIX });
            }
            Way::Along
        } else if let lanes @ 2.. = joined {
            (extents[0], extents[1]) = (first.extent, second.extent.min(lanes * MOST_ROWS));
            if extents[1] == second.extent && bring_forward(&mut loops[2..], is_kept) {
                extents[2] = loops[2].extent.min(capacity / (lanes * first.extent));
            }
            Way::Across { front: 1, lanes, staged: false }
        } else if is_dense && is_kept(&first) && addends > 1 && first.extent * addends >= FEW_ELEMENTS {
            bring_forward(&mut loops[1..], |each| !is_kept(each));
            (extents[0], extents[1]) = (first.extent.min(capacity), loops[1].extent.min(MOST_ROWS));
            // A second kept loop puts more totals in a tile, which spreads the cost of writing it out.
            if bring_forward(&mut loops[2..], is_kept) {
                extents[2] = loops[2].extent.min(capacity / extents[0]);
            }
            Way::Across { front: 1, lanes: 1, staged: false }
        } else {
            let mut front = 0;
            let reads_long_rows = !is_kept(&first) && first.extent >= MANY_ELEMENTS;
            while !reads_long_rows && volume(&loops[..front]) < row && bring_forward(&mut loops[front..], is_kept) {
                front += 1;
            }
            let (width, room) = (volume(&loops[..front]), STAGED_BYTES / src.size);
            let (lanes, mut rows) = (lanes_for(width), 1);
            let most_rows = (lanes * MOST_ROWS).min(room / width.min(row));
            for (each, extent) in loops.iter().zip(&mut extents).filter(|(each, _)| !is_kept(each)) {
                *extent = each.extent.min(most_rows / rows);
                rows *= *extent;
            }
            let mut left = (room / rows).min(capacity / lanes);
            for (each, extent) in loops[..front].iter().zip(&mut extents) {
                *extent = each.extent.min(left);
                left /= *extent;
            }
            Way::Across { front, lanes, staged: true }
        };
        Self { way, extents, addends }
    }
}

/// Moves the first loop that is `wanted` to the start, if there is one.
fn bring_forward(loops: &mut [Loop<2>], wanted: fn(&Loop<2>) -> bool) -> bool {
    loops.iter().position(wanted).map(|place| loops[..=place].rotate_right(1)).is_some()
}
