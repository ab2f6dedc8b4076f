//! Kernels in plain Rust, written with constant sizes so that the compiler can vectorise them.
#![cfg_attr(has_vectors, allow(dead_code, reason = "the target's own back end replaces some of these"))]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::blocks::{Block, kernel};
use crate::kernel::simd::cache::Caches;
use crate::kernel::simd::element::{Class, Exactly};
use crate::kernel::simd::records::{Direction, Format, RecordKernel, Records};
use crate::kernel::simd::spacing::Band;
use crate::kernel::simd::tile::Kernel;

pub fn backends() -> &'static [&'static dyn Backend] {
    &[&Portable]
}

pub fn caches() -> Caches {
    Caches::TYPICAL
}

/// No registers are wider than those that the build uses anyway.
pub const CAN_WIDEN: bool = false;

pub fn has_wide_registers() -> bool {
    false
}

/// # Safety
///
/// There is no condition, unlike on x86.
pub unsafe fn widened<State>(state: &mut State, code: impl FnOnce(&mut State)) {
    code(state);
}

#[derive(Debug)]
pub struct Portable;

impl Backend for Portable {
    fn tile_kernel(&self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
        tile_kernel(size).filter(|kernel| kernel.fits(src_rows, dst_rows))
    }

    fn record_kernel(&self, format: Format) -> Option<RecordKernel> {
        record_kernel(format).filter(|_| format.slots == format.fields)
    }
}

/// A transpose of square blocks, for the sizes at which that beats moving single elements.
/// Compilers unroll smaller blocks too early to vectorise them.
fn tile_kernel(size: usize) -> Option<Kernel> {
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
            // SAFETY: each destination row of the block has room for `N` elements.
            unsafe { dst.next_row().cast::<[MaybeUninit<T>; N]>().write_unaligned(row) };
        }
    }
}

/// A kernel for records of this many fields, if that beats tiling them.
fn record_kernel(Format { direction, size, fields, .. }: Format) -> Option<RecordKernel> {
    fn pick<const SIZE: usize, const FIELDS: usize>(direction: Direction) -> RecordKernel {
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
