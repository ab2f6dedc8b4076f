//! A small block of a matrix, which a closure's loop keeps in registers. It is held row by row, whichever way the matrix lies.
//!
//! The functions with loops are only `#[inline]`, so a user's build unrolls them once for each type, and not for each closure.

use core::mem::MaybeUninit;
use core::ptr;

use crate::kernel::arch::transpose_block;
use crate::kernel::simd::transpose::BLOCK_WIDTH;
use crate::kernel::simd::vector::LANE;

/// Room for the rows of a block, of which there are 2 or 4.
pub type Block<T> = MaybeUninit<[[T; BLOCK_WIDTH]; 4]>;

/// Loads `HEIGHT` rows, which are `pitch` bytes apart, and whose elements are `step` bytes apart.
///
/// # Safety
///
/// Those may be read, and the processor is one for [`transpose_block`]. Either `step` is 0 or an element's size, or else the
/// matrix is transposed: `pitch` is that size, and a column fills a lane. It is so if `IS_TRANSPOSED`.
#[inline(always)]
pub unsafe fn load<T, const HEIGHT: usize, const IS_TRANSPOSED: bool>(
    block: &mut Block<T>,
    at: *mut T,
    step: isize,
    pitch: isize,
) {
    let has_gaps = step != 0 && step != size_of::<T>() as isize;
    // SAFETY: each call has the caller's elements, which lie as it needs them. The block has room for the rows.
    unsafe {
        if const { size_of::<T>() * HEIGHT == LANE } && (IS_TRANSPOSED || has_gaps) {
            transpose_block::<T, HEIGHT>(block.as_mut_ptr().cast(), at, step);
        } else if step == 0 {
            repeat::<T, HEIGHT>(block.as_mut_ptr().cast(), at, pitch);
        } else {
            load_rows::<T, HEIGHT>(block, at, pitch);
        }
    }
}

/// Loads `HEIGHT` rows without gaps, which are `pitch` bytes apart.
///
/// # Safety
///
/// Those may be read. They need not be initialised.
#[inline]
pub unsafe fn load_rows<T, const HEIGHT: usize>(block: &mut Block<T>, at: *const T, pitch: isize) {
    let rows = block.as_mut_ptr().cast::<[T; BLOCK_WIDTH]>();
    for row in 0..HEIGHT {
        // SAFETY: this is one of the caller's rows, and one of the block's.
        unsafe { ptr::copy_nonoverlapping(at.byte_offset(row as isize * pitch).cast(), rows.add(row), 1) };
    }
}

/// The reverse of [`load_rows`].
///
/// # Safety
///
/// The rows may be written.
#[inline]
pub unsafe fn store_rows<T, const HEIGHT: usize>(block: &Block<T>, at: *mut T, pitch: isize) {
    let rows = block.as_ptr().cast::<[T; BLOCK_WIDTH]>();
    for row in 0..HEIGHT {
        // SAFETY: this is one of the caller's rows, and one of the block's.
        unsafe { ptr::copy_nonoverlapping(rows.add(row), at.byte_offset(row as isize * pitch).cast(), 1) };
    }
}

/// Fills each row with one element.
///
/// # Safety
///
/// `HEIGHT` elements at `from`, `pitch` bytes apart, may be read. `to` has room for the rows.
#[inline]
unsafe fn repeat<T, const HEIGHT: usize>(to: *mut T, from: *const T, pitch: isize) {
    for row in 0..HEIGHT {
        // SAFETY: the caller promises the element and the row. `MaybeUninit` takes any bytes, and drops nothing.
        unsafe {
            let element = from.byte_offset(row as isize * pitch).cast::<MaybeUninit<T>>().read();
            for column in 0..BLOCK_WIDTH {
                ptr::copy_nonoverlapping(element.as_ptr(), to.add(row * BLOCK_WIDTH + column), 1);
            }
        }
    }
}
