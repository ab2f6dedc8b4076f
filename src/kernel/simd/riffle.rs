//! Kernels for short records, built from zips alone, for an instruction set with no byte shuffle.
//!
//! Zipping the two halves of a sequence of `n` elements, like riffling a deck of cards, moves
//! element `i` to `2i mod (n - 1)`. For a matrix of `r` rows, multiplying each index by `r` in
//! that way is a transpose. So log₂ `r` riffles transpose it, whatever its number of columns.

use super::blocks::Starts;
use super::records::{Direction, Format, RecordKernel, Records};
use super::vector::{LANE, OneLane, riffle};

/// Bytes of each row in a block. Two registers a row make the count of registers even.
const ROW_BYTES: usize = 2 * LANE;

/// Covers the cases that the compiler does not vectorise for SSE2, and that riffles can do:
/// interleaving needs a power of two for the number of fields.
pub fn kernel<V: OneLane>(Format { direction, size, fields, slots }: Format) -> Option<RecordKernel> {
    Some(match (direction, size, fields) {
        _ if slots != fields => return None,
        (Direction::Interleave, 1, 4) => interleave::<V, 1, 8>,
        (Direction::Deinterleave, 1, 2) => deinterleave::<V, 1, 4>,
        (Direction::Deinterleave, 1, 3) => deinterleave::<V, 1, 6>,
        (Direction::Deinterleave, 1, 4) => deinterleave::<V, 1, 8>,
        (Direction::Deinterleave, 2, 2) => deinterleave::<V, 2, 4>,
        (Direction::Deinterleave, 2, 3) => deinterleave::<V, 2, 6>,
        (Direction::Deinterleave, 2, 4) => deinterleave::<V, 2, 8>,
        _ => return None,
    })
}

/// # Safety
///
/// `records` is a valid copy from rows of at least `ROW_BYTES` to records of `N / 2` fields, each
/// of `SIZE` bytes.
unsafe fn interleave<V: OneLane, const SIZE: usize, const N: usize>(records: &Records) {
    let in_rows = places_in_rows::<N>(records);
    let row_bytes = records.count * SIZE;
    for at in records.starts() {
        for start in Starts::new(row_bytes, ROW_BYTES) {
            let at = at.offset((start * N / 2) as isize, start as isize);
            // SAFETY: the block is `ROW_BYTES` of each row, and the records made of those bytes.
            unsafe {
                let mut block = [V::UNINIT; N];
                for index in 0..N {
                    block[index] = V::load(at.src.offset(in_rows[index]));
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
unsafe fn deinterleave<V: OneLane, const SIZE: usize, const N: usize>(records: &Records) {
    let in_rows = places_in_rows::<N>(records);
    let row_bytes = records.count * SIZE;
    for at in records.starts() {
        for start in Starts::new(row_bytes, ROW_BYTES) {
            let at = at.offset(start as isize, (start * N / 2) as isize);
            // SAFETY: the block is `ROW_BYTES` of each row, and the records made of those bytes.
            unsafe {
                let mut block = [V::UNINIT; N];
                for (index, vector) in block.iter_mut().enumerate() {
                    *vector = V::load(at.src.add(index * LANE));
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
#[cfg_attr(optimised, inline(always))]
fn places_in_rows<const N: usize>(records: &Records) -> [isize; N] {
    core::array::from_fn(|index| records.rows[index / 2] + (index % 2 * LANE) as isize)
}
