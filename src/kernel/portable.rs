//! Kernels in plain Rust, written with constant sizes so that the compiler can vectorise them.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::blocks::{Block, kernel};
use super::element::{Class, Exactly};
use super::narrow::{Direction, Records};
use super::spacing::Band;
use super::tile::Kernel;

/// A transpose of square blocks, for the sizes at which that beats moving single elements.
/// Compilers unroll smaller blocks too early to vectorise them.
pub(super) fn tile_kernel(size: usize) -> Option<Kernel> {
    match size {
        1 => Some(kernel::<Arrays<u8>, 16, 16>()),
        2 => Some(kernel::<Arrays<u16>, 16, 16>()),
        4 => Some(kernel::<Arrays<u32>, 16, 16>()),
        _ => None,
    }
}

/// Holds a block in arrays of elements as large as a `T`.
struct Arrays<T>(PhantomData<T>);

impl<T: Copy, const N: usize> Block<N, N> for Arrays<T> {
    const SIZE: usize = size_of::<T>();

    #[inline(always)]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        let mut block = [[MaybeUninit::<T>::uninit(); N]; N];
        for row in &mut block {
            // SAFETY: each row of the block has `N` elements, and `MaybeUninit` takes any bytes.
            *row = unsafe { src.next_row().cast::<[MaybeUninit<T>; N]>().read_unaligned() };
        }
        // Compilers vectorise the interleaving of two arrays, but not a transpose. Each round
        // rotates the bits of an element's index by one, so these swap its row and column.
        for _ in 0..N.ilog2() {
            let before = block;
            let (low, high) = before.as_flattened().split_at(N * N / 2);
            let pairs = block.as_flattened_mut();
            for i in 0..N * N / 2 {
                pairs[2 * i] = low[i];
                pairs[2 * i + 1] = high[i];
            }
        }
        for row in block {
            // SAFETY: as above.
            unsafe { dst.next_row().cast::<[MaybeUninit<T>; N]>().write_unaligned(row) };
        }
    }
}

/// A kernel for records of this many fields, if that beats tiling them.
pub(super) fn narrow_kernel(direction: Direction, size: usize, fields: usize) -> Option<unsafe fn(&Records)> {
    fn pick<const SIZE: usize, const FIELDS: usize>(direction: Direction) -> unsafe fn(&Records) {
        match direction {
            Direction::Interleave => copy_records::<SIZE, FIELDS, true>,
            Direction::Deinterleave => copy_records::<SIZE, FIELDS, false>,
        }
    }
    // Wider records than these fill a vector, or move fast enough one element at a time.
    Some(match (size, fields) {
        (1, 2) => pick::<1, 2>(direction),
        (1, 3) => pick::<1, 3>(direction),
        (1, 4) => pick::<1, 4>(direction),
        (2, 2) => pick::<2, 2>(direction),
        (2, 3) => pick::<2, 3>(direction),
        (2, 4) => pick::<2, 4>(direction),
        (4, 2) => pick::<4, 2>(direction),
        (4, 3) => pick::<4, 3>(direction),
        _ => return None,
    })
}

/// With every stride a constant, the compiler turns this into the target's structured loads and
/// stores, such as NEON's `ld3` and `st3`.
///
/// # Safety
///
/// `records` is a valid copy in this direction, with this size and number of fields.
unsafe fn copy_records<const SIZE: usize, const FIELDS: usize, const INTERLEAVE: bool>(records: &Records) {
    let count = records.count;
    let rows: [isize; FIELDS] = core::array::from_fn(|field| records.rows[field]);
    for at in records.starts() {
        for i in 0..count {
            for (field, row) in rows.iter().enumerate() {
                let in_row = row + (i * SIZE) as isize;
                let in_record = ((i * FIELDS + field) * SIZE) as isize;
                let (dst, src) = if INTERLEAVE { (in_record, in_row) } else { (in_row, in_record) };
                // SAFETY: this is one field of one record, and its place in a row.
                unsafe { Exactly::<SIZE>::copy(at.offset(dst, src), SIZE) };
            }
        }
    }
}
