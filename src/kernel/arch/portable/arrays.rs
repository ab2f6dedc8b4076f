//! Transposes of small arrays, in a form that compilers vectorise.
//!
//! They vectorise the interleaving of two arrays, but not a transpose. And they do so only for about
//! 100 to 250 elements: a shorter loop is unrolled too early, and a longer one stays in memory.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

use crate::kernel::simd::blocks::Block;
use crate::kernel::simd::records::Records;
use crate::kernel::simd::spacing::Band;
use crate::kernel::simd::vector::LANE;

/// Interleaves the array's two halves, `rounds` times over. Each round doubles an element's index, modulo the
/// last index. So log₂ `ROWS` rounds transpose the array, and log₂ `LEN` rounds undo that.
#[inline(always)]
fn riffle<T: Copy, const ROWS: usize, const LEN: usize>(mut block: [[T; LEN]; ROWS], rounds: u32) -> [[T; LEN]; ROWS] {
    for _ in 0..rounds {
        let before = block;
        let (low, high) = before.as_flattened().split_at(ROWS * LEN / 2);
        let pairs = block.as_flattened_mut();
        for i in 0..ROWS * LEN / 2 {
            pairs[2 * i] = low[i];
            pairs[2 * i + 1] = high[i];
        }
    }
    block
}

/// Holds a block in arrays of elements as large as a `T`.
pub struct Arrays<T>(PhantomData<T>);

impl<T: Copy, const SRC: usize, const DST: usize> Block<SRC, DST> for Arrays<T> {
    const SIZE: usize = size_of::<T>();

    #[inline(always)]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        // Only as many rows as fill a lane are interleaved. Each further group of rows lies beside those.
        let together = SRC.min(LANE / size_of::<T>());
        let groups = SRC / together;
        let mut block = [[MaybeUninit::<T>::uninit(); DST]; SRC];
        for row in 0..SRC {
            // SAFETY: each source row of the block has `DST` elements, and `MaybeUninit` takes any bytes.
            block[row % together * groups + row / together] =
                unsafe { src.next_row().cast::<[_; DST]>().read_unaligned() };
        }
        let (block, bytes) = (riffle(block, together.ilog2()), together * size_of::<T>());
        for column in 0..DST {
            let (from, to) = (block.as_ptr().cast::<u8>(), dst.next_row());
            for group in 0..groups {
                // SAFETY: the block is now `groups * DST` pieces of `bytes`, and a destination row is `groups` of them.
                unsafe {
                    ptr::copy_nonoverlapping(from.add((group * DST + column) * bytes), to.add(group * bytes), bytes)
                };
            }
        }
    }
}

/// How many records are held at a time.
const RECORDS: usize = 32;

/// # Safety
///
/// `records` is a valid copy in this direction, with `FIELDS` fields as large as a `T` and no gaps.
/// To interleave, `FIELDS` is a power of two.
pub unsafe fn riffle_records<T: Copy, const FIELDS: usize, const INTERLEAVE: bool>(records: &Records) {
    let rows: [isize; FIELDS] = core::array::from_fn(|field| records.rows[field]);
    let piece = RECORDS * size_of::<T>();
    let whole = records.count / RECORDS * piece;
    for at in records.starts() {
        for done in (0..whole).step_by(piece) {
            let mut block = [[MaybeUninit::<T>::uninit(); RECORDS]; FIELDS];
            // SAFETY: each row has a piece from byte `done` on, and the records have all those pieces.
            unsafe {
                if INTERLEAVE {
                    for (held, row) in block.iter_mut().zip(rows) {
                        *held = at.src.offset(row).add(done).cast::<[_; RECORDS]>().read_unaligned();
                    }
                    ptr::write_unaligned(at.dst.add(done * FIELDS).cast(), riffle(block, FIELDS.ilog2()));
                } else {
                    block = riffle(ptr::read_unaligned(at.src.add(done * FIELDS).cast()), RECORDS.ilog2());
                    for (held, row) in block.iter().zip(rows) {
                        ptr::write_unaligned(at.dst.offset(row).add(done).cast(), *held);
                    }
                }
            }
        }
        // SAFETY: `at` starts a valid copy, and `whole` is a whole number of elements.
        unsafe { records.copy_tail(at, whole) };
    }
}
