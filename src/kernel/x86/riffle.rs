//! SSE2 kernels for short records, built from zips alone, since SSE2 has no byte shuffle.
//!
//! Zipping the two halves of a sequence of `n` elements, like riffling a deck of cards, moves
//! element `i` to `2i mod (n - 1)`. For a matrix of `r` rows, multiplying each index by `r` in
//! that way is a transpose. So log₂ `r` riffles transpose it, whatever its number of columns.

use super::vector::{LANE, Vector, riffle};
use super::xmm::Xmm;
use crate::kernel::blocks::Starts;
use crate::kernel::narrow::{Direction, Records};

/// Bytes of each row in a block. Two registers a row make the count of registers even.
const ROW_BYTES: usize = 2 * LANE;

/// Covers the cases that the compiler does not vectorise for SSE2, and that riffles can do:
/// interleaving needs a power of two for the number of fields.
pub(super) fn kernel(direction: Direction, size: usize, fields: usize) -> Option<unsafe fn(&Records)> {
    Some(match (direction, size, fields) {
        (Direction::Interleave, 1, 4) => interleave::<1, 8>,
        (Direction::Deinterleave, 1, 2) => deinterleave::<1, 4>,
        (Direction::Deinterleave, 1, 3) => deinterleave::<1, 6>,
        (Direction::Deinterleave, 1, 4) => deinterleave::<1, 8>,
        (Direction::Deinterleave, 2, 2) => deinterleave::<2, 4>,
        (Direction::Deinterleave, 2, 3) => deinterleave::<2, 6>,
        (Direction::Deinterleave, 2, 4) => deinterleave::<2, 8>,
        _ => return None,
    })
}

/// # Safety
///
/// `records` is a valid copy from rows of at least `ROW_BYTES` to records of `N / 2` fields, each
/// of `SIZE` bytes.
unsafe fn interleave<const SIZE: usize, const N: usize>(records: &Records) {
    let in_rows = places_in_rows::<N>(records);
    let row_bytes = records.count * SIZE;
    for at in records.starts() {
        for start in Starts::new(row_bytes, ROW_BYTES) {
            let at = at.offset((start * N / 2) as isize, start as isize);
            // SAFETY: the block is `ROW_BYTES` of each row, and the records made of those bytes.
            unsafe {
                let mut block = [Xmm::UNINIT; N];
                for index in 0..N {
                    block[index] = Xmm::load(at.src.offset(in_rows[index]));
                }
                for (index, vector) in riffle(block, SIZE, (N / 2).ilog2()).iter().enumerate() {
                    vector.store(at.dst.add(index * LANE));
                }
            }
        }
    }
}

/// # Safety
///
/// `records` is a valid copy from records of `N / 2` fields, each of `SIZE` bytes, to rows of at
/// least `ROW_BYTES`.
unsafe fn deinterleave<const SIZE: usize, const N: usize>(records: &Records) {
    let in_rows = places_in_rows::<N>(records);
    let row_bytes = records.count * SIZE;
    for at in records.starts() {
        for start in Starts::new(row_bytes, ROW_BYTES) {
            let at = at.offset(start as isize, (start * N / 2) as isize);
            // SAFETY: the block is `ROW_BYTES` of each row, and the records made of those bytes.
            unsafe {
                let mut block = [Xmm::UNINIT; N];
                for (index, vector) in block.iter_mut().enumerate() {
                    *vector = Xmm::load(at.src.add(index * LANE));
                }
                block = riffle(block, SIZE, (ROW_BYTES / SIZE).ilog2());
                for index in 0..N {
                    block[index].store(at.dst.offset(in_rows[index]));
                }
            }
        }
    }
}

/// Where each register of the first block lies in the rows.
#[inline(always)]
fn places_in_rows<const N: usize>(records: &Records) -> [isize; N] {
    core::array::from_fn(|index| records.rows[index / 2] + (index % 2 * LANE) as isize)
}
