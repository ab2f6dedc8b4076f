//! The ways in which a reducer can go through a source.
//!
//! A nest's operands are the destination and the source. A loop is *kept* if the destination moves along it, and else
//! *reduced*.

use super::cascade::RADIX;
use crate::walk::Loop;

/// Bytes in a block that is staged: copied to a buffer, with no gaps, before it is added.
pub const STAGED_BYTES: usize = 16 << 10;

/// The rows that a level of totals takes. Four count as one addition: a reducer adds long rows to one another first.
/// Short rows it adds in pairs, which is accurate enough.
pub const MOST_ROWS: usize = 4 * RADIX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// The first loop is reduced, and each row along it gives one total.
    Along,
    /// The first `front` loops make up a row, and the reduced loops after them step from row to row. Each element of a row
    /// has a total of its own, even along a reduced loop. `lanes` adjoining short rows, a power of two, are added as one long row.
    Across { front: usize, lanes: usize },
    /// The first loop is reduced, and the elements are added where they lie, in any order and with any gaps.
    OneByOne,
}

impl Way {
    /// Its `front` and its `lanes`.
    pub fn row(self) -> (usize, usize) {
        if let Self::Across { front, lanes } = self { (front, lanes) } else { (0, 1) }
    }
}

pub fn is_kept(each: &Loop<2>) -> bool {
    each.strides[0] != 0
}

/// How many elements these loops add to each element of the destination.
pub fn addends(loops: &[Loop<2>]) -> usize {
    loops.iter().filter(|each| !is_kept(each)).map(|each| each.extent).product()
}
