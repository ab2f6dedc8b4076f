//! Kernels in plain Rust, written with constant sizes so that the compiler can vectorise them.
#![cfg_attr(has_vectors, allow(dead_code, reason = "the target's own back end replaces some of these"))]

mod arrays;

use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::blocks::kernel;
use crate::kernel::simd::cache::{Caches, LINE};
use crate::kernel::simd::caller::{Caller, call_apart};
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::element::{Class, Exactly};
use crate::kernel::simd::records::{Direction, Format, RecordKernel, Records};
use crate::kernel::simd::tile::Kernel;
use crate::kernel::simd::transpose::BLOCK_WIDTH;
use arrays::{Arrays, riffle_records};

/// Whether the compiler has vectors to use. Without them, the rounds of [`arrays`] cost more than moving single elements.
const IS_VECTORISED: bool = cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

pub fn backends() -> &'static [&'static dyn Backend] {
    &[&Portable]
}

pub fn caches() -> Caches {
    Caches::TYPICAL
}

/// No registers are wider than those that the build uses anyway.
#[inline(always)]
pub fn in_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) {
    if State::PASSES_CLOSURE {
        // SAFETY: this attribute asks nothing of the processor.
        unsafe { call_apart!(#[inline(never)] code(state: &mut State)) }
    } else {
        code(state);
    }
}

#[inline(always)]
pub fn try_in_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) -> bool {
    in_wide(state, code);
    true
}

/// # Safety
///
/// None here. Other architectures need the processor to have their wide registers.
#[inline(always)]
pub unsafe fn assume_wide<State: Caller>(state: &mut State, code: impl FnOnce(&mut State)) {
    in_wide(state, code);
}

#[inline(always)]
pub fn try_in_widest<State>(_state: &mut State, _code: impl FnOnce(&mut State)) -> bool {
    false
}

/// A plain copy, since nothing here writes past the caches.
///
/// # Safety
///
/// The copy of a cache line's bytes is valid.
#[inline(always)]
pub unsafe fn stream_line(at: Pointers) {
    // SAFETY: the caller vouches for the copy.
    unsafe { core::ptr::copy_nonoverlapping(at.src, at.dst, LINE) }
}

/// Makes `HEIGHT` adjoining rows of [`BLOCK_WIDTH`] elements from as many columns, which are `step` bytes apart.
///
/// # Safety
///
/// The columns have no gaps and may be read, and `rows` may be written.
pub unsafe fn transpose_block<T, const HEIGHT: usize>(rows: *mut T, columns: *mut T, step: isize) {
    for k in 0..HEIGHT * BLOCK_WIDTH {
        // SAFETY: this is an element of the block, on either side.
        unsafe {
            rows.add(k).copy_from(columns.byte_offset((k % BLOCK_WIDTH) as isize * step).add(k / BLOCK_WIDTH), 1)
        };
    }
}

#[derive(Debug)]
pub struct Portable;

impl Backend for Portable {
    fn tile_kernel(&self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
        tile_kernels(size).iter().copied().find(|kernel| IS_VECTORISED && kernel.fits(src_rows, dst_rows))
    }

    fn has_weak_tiles(&self, size: usize) -> bool {
        matches!(size, 4 | 8)
    }

    fn record_kernel(&self, format: Format) -> Option<RecordKernel> {
        record_kernel(format).filter(|_| format.slots == format.fields)
    }
}

/// Best first, for the sizes at which they beat moving single elements.
fn tile_kernels(size: usize) -> &'static [Kernel] {
    match size {
        1 => &const { [kernel::<Arrays<u8>, 16, 16>(), kernel::<Arrays<u8>, 8, 16>(), kernel::<Arrays<u8>, 16, 8>()] },
        2 => &const { [kernel::<Arrays<u16>, 16, 8>(), kernel::<Arrays<u16>, 8, 16>()] },
        4 => {
            &const { [kernel::<Arrays<u32>, 8, 16>(), kernel::<Arrays<u32>, 16, 8>(), kernel::<Arrays<u32>, 4, 32>()] }
        }
        _ => &[],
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
    let splits = IS_VECTORISED && direction == Direction::Deinterleave;
    // Wider records than these fill a vector, or move fast enough one element at a time.
    Some(match (size, fields) {
        (1, 3) if splits => riffle_records::<u8, 3, false>,
        (1, 4) if splits => riffle_records::<u8, 4, false>,
        (1, 4) if IS_VECTORISED => riffle_records::<u8, 4, true>,
        (2, 3) if splits => riffle_records::<u16, 3, false>,
        (2, 4) if splits => riffle_records::<u16, 4, false>,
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
