//! The strategy for a small copy, which is over before a plan could be made.

use core::mem::MaybeUninit;

use super::job::{Dims, Job, dim_of};
use super::lines::{copy_few, copy_two_loops, most_unplanned};
use crate::kernel::machine::Machine;
use crate::kernel::operand::{Operand, with_small_nest};
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::dim::{Dim, Pointers, Side};
use crate::kernel::simd::tile::Tile;
use crate::kernel::simd::vector::LANE;
use crate::walk::Panel;

/// The most rows, on either side, of a transpose that is done here.
const MOST_ROWS: usize = 2 * FEW_ROWS;
/// So few rows stay cached whatever their pitch.
const FEW_ROWS: usize = 64;

/// Even the set-up of a tile costs as much as moving this many elements.
const FEWEST_IN_TILE: usize = 48;

/// Copies the panel, whose strides count elements, or else returns false.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
#[inline(always)]
pub unsafe fn try_copy(at: Pointers, size: usize, panel: &Panel<2>) -> bool {
    // SAFETY: the caller promises a valid copy and a `size` above 0, and these are the panel's loops in bytes.
    unsafe { try_loops(at, size, dim_of(&panel.row.scaled([size; 2])), dim_of(&panel.rows.scaled([size; 2]))) }
}

/// [`try_copy`], with strides that count bytes.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
#[inline(always)]
pub(super) unsafe fn try_loops(at: Pointers, size: usize, row: Dim, rows: Dim) -> bool {
    let (unit, elements) = (size as isize, row.extent * rows.extent);
    if row.dst == unit && row.src == unit && (rows.extent == 1 || rows.extent <= FEW_ROWS && elements * size <= 1 << 14)
    {
        // SAFETY: each row is contiguous on both sides.
        unsafe { copy_two_loops(at, row.extent * size, rows, Dim::ONCE) };
        return true;
    }
    if elements >= FEWEST_IN_TILE {
        // SAFETY: the caller promises a valid copy, and the rows of both sides have no gaps.
        if row.dst == unit && rows.src == unit && unsafe { try_transpose(at, size, row, rows) } {
            return true;
        } else if elements > Machine::few_elements() {
            return false;
        }
    }
    // SAFETY: the caller promises a valid copy over these two loops, and a `size` above 0.
    unsafe { copy_two_loops(at, size, row, rows) };
    true
}

/// Copies a few elements in any number of loops, or else returns false.
///
/// # Safety
///
/// The two have equally many elements of equally many bytes, neither number is 0, and the copy is valid.
#[inline(never)] // Keeps the lists of loops out of the frame of a plain copy.
pub unsafe fn try_nest(operands @ [dst, src]: &[Operand; 2]) -> bool {
    with_small_nest(operands, most_unplanned(), |nest| {
        let at = Pointers { dst: dst.memory.origin, src: src.memory.origin }.offset(nest.start[0], nest.start[1]);
        // SAFETY: the job is the same copy.
        unsafe { copy_few(Job::new(at, dst.memory.size, &nest.loops, &mut Dims::new())) };
        true
    })
}

/// Returns false, with nothing done, if the matrix needs more than one tile, or has no kernel.
///
/// # Safety
///
/// The copy is valid. `row` runs along the destination's rows and `rows` along the source's, and neither has gaps.
#[inline(never)] // Keeps the tables out of the frame of a plain copy.
unsafe fn try_transpose(at: Pointers, size: usize, row: Dim, rows: Dim) -> bool {
    let (shortest, longest) = (row.extent.min(rows.extent), row.extent.max(rows.extent));
    // Up to a lane of longer rows has kernels of its own.
    let suits = longest <= FEW_ROWS
        || (longest <= MOST_ROWS && shortest > LANE && is_spread(row.src, WAYS) && is_spread(rows.dst, WAYS));
    let Some(kernel) = suits.then(|| Machine::detect().backend.tile_kernel(size, row.extent, rows.extent)).flatten()
    else {
        return false;
    };
    let mut tables = [[MaybeUninit::uninit(); MOST_ROWS]; 2];
    let [src_table, dst_table] = &mut tables;
    let tile = Tile {
        at,
        size,
        src_rows: multiples(&mut src_table[..row.extent], row.src),
        dst_rows: multiples(&mut dst_table[..rows.extent], rows.dst),
        src_pitch: Some(row.src),
        dst_pitch: Some(rows.dst),
        src_step: rows.src,
        dst_step: row.dst,
        sweep: Side::Src,
        sweep_length: FEW_ROWS,
        prefetches: false,
    };
    // SAFETY: the tile has just the elements of `row` and `rows`, for which `kernel` was chosen.
    unsafe { (kernel.copy)(&tile) };
    true
}

#[inline(always)]
fn multiples(table: &mut [MaybeUninit<isize>], pitch: isize) -> &[isize] {
    let mut offset = 0_isize;
    for entry in table.iter_mut() {
        offset = entry.write(offset).wrapping_add(pitch);
    }
    // SAFETY: each entry has just been written.
    unsafe { core::slice::from_raw_parts(table.as_ptr().cast(), table.len()) }
}
