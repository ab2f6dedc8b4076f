//! The strategy for a small copy, which is over before a plan could be made.

use core::mem::MaybeUninit;

use super::job::{Dims, Job, dim_of};
use super::lines::{SHORT_LINE, copy_few, copy_two_loops, most_unplanned};
use super::repeated;
use crate::kernel::machine::Machine;
use crate::kernel::operand::{Operand, tiny_loops, with_small_nest};
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::dim::{Dim, Pointers, Side};
use crate::kernel::simd::element::{Class, for_size};
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::spacing::multiples;
use crate::kernel::simd::tile::Tile;
use crate::kernel::simd::vector::LANE;
use crate::walk::{Loop, Panel};

/// The most rows, on either side, of a transpose that is done here.
const MOST_ROWS: usize = 4 * FEW_ROWS;
/// The most bytes in one with over `MOST_ROWS / 2` rows.
const MOST_BYTES: usize = 64 << 10;
/// So few rows stay cached whatever their pitch.
const FEW_ROWS: usize = 64;

/// A tile repays its set-up from so many elements on, if both its sides are this long.
const FEWEST_IN_TILE: usize = 96;
const SHORTEST_SIDE: usize = 8;

/// Copies the panel, whose strides count elements, or else returns false.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
#[inline(never)]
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
    let unit = size as isize;
    let (size, line, lines) = if row.dst == unit && row.src == unit {
        (row.extent * size, rows, Dim::ONCE)
    } else if row.extent < SHORT_LINE && row.extent < rows.extent {
        (size, rows, row)
    } else {
        let fills_tile = row.extent * rows.extent >= FEWEST_IN_TILE && row.extent.min(rows.extent) >= SHORTEST_SIDE;
        // SAFETY: the caller promises a valid copy, and the rows of both sides have no gaps.
        if fills_tile && row.dst == unit && rows.src == unit && unsafe { try_transpose(at, size, row, rows) } {
            return true;
        }
        (size, row, rows)
    };
    let is_small = line.extent * lines.extent <= most_unplanned();
    if is_small {
        // SAFETY: these loops cover the same bytes as the caller's, in elements of at least one.
        unsafe { copy_two_loops(at, size, line, lines) };
    }
    is_small
}

/// Copies a few elements in any number of loops, or else returns false.
///
/// # Safety
///
/// The two have equally many elements of equally many bytes, neither number is 0, and the copy is valid.
#[inline(never)] // Keeps the lists of loops out of the frame of a plain copy.
pub unsafe fn try_nest(operands @ [dst, src]: &[Operand; 2]) -> bool {
    let (at, size) = (Pointers { dst: dst.memory.origin, src: src.memory.origin }, dst.memory.size);
    if let Some(loops) = tiny_loops(operands) {
        // SAFETY: the loops are the whole copy, and `for_size!` picks the class of `size`, which is not 0.
        unsafe { for_size!(copy_one_by_one, size)(at, size, &loops) };
        return true;
    }
    with_small_nest(operands, most_unplanned(), |nest, _| {
        let room = &mut Dims::new();
        let mut job = Job::new(at.offset(nest.start[0], nest.start[1]), size, &nest.loops, room);
        // SAFETY: the job is the same copy, and a refusal leaves it unchanged.
        unsafe {
            if !repeated::try_copy(&mut job) {
                copy_few(job);
            }
        }
        true
    })
}

/// # Safety
///
/// `size` is in class `C`, and the copy over the three loops is valid.
unsafe fn copy_one_by_one<C: Class>(at: Pointers, size: usize, loops: &[Loop<2>; 3]) {
    let [line, lines, planes] = loops.each_ref().map(dim_of);
    for plane in 0..planes.extent {
        for step in 0..lines.extent {
            let mut at = at.along(&planes, plane).along(&lines, step);
            for _ in 0..line.extent {
                // SAFETY: this is an element of the line.
                unsafe { C::copy(at, size) };
                // If the compiler could see this step, it would unroll the loop, and so few elements do not repay that.
                at = Pointers { dst: opaque(at.dst), ..at }.along(&line, 1);
            }
        }
    }
}

/// Returns false, with nothing done, if the matrix needs more than one tile, or has no kernel.
///
/// # Safety
///
/// The copy is valid. `row` runs along the destination's rows and `rows` along the source's, and neither has gaps.
#[inline(never)] // Keeps the tables out of the frame of a plain copy.
unsafe fn try_transpose(at: Pointers, size: usize, row: Dim, rows: Dim) -> bool {
    let (shortest, longest) = (row.extent.min(rows.extent), row.extent.max(rows.extent));
    let fits = longest <= MOST_ROWS / 2 || (longest <= MOST_ROWS && shortest * longest * size <= MOST_BYTES);
    // Up to a lane of longer rows has kernels of its own.
    let suits =
        longest <= FEW_ROWS || (fits && shortest > LANE && is_spread(row.src, WAYS) && is_spread(rows.dst, WAYS));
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
