//! The strategy for a small copy, which is over before a plan could be made.

use core::mem::MaybeUninit;

use super::job::dim_of;
use super::lines::{LONG_LINE, SHORT_LINE, copy_two_loops, is_few, most_unplanned};
use super::splat;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{WAYS, collides, is_spread, share_a_set, stays_cached};
use crate::kernel::simd::dim::{Dim, Pointers, Side, reverse};
use crate::kernel::simd::element::{Class, for_size};
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::spacing::multiples;
use crate::kernel::simd::tile::Tile;
use crate::kernel::simd::vector::LANE;
use crate::walk::{Loop, Panel};

/// The most rows, on either side, of a transpose that is done here.
pub const MOST_ROWS: usize = 4 * FEW_ROWS;
/// The most bytes in one with over `MOST_ROWS / 2` rows.
const MOST_BYTES: usize = 64 << 10;
/// So few rows make one tile whatever their pitch.
const FEW_ROWS: usize = 64;

/// It stands in for a table of which only the length counts. Filling one would be a tenth of a small transpose.
static UNREAD_TABLE: [isize; MOST_ROWS] = [0; MOST_ROWS];

/// Whether a tile of these loops repays its set-up. A side that just fills a lane needs a longer other one.
fn repays_tile(row: &Dim, rows: &Dim, size: usize) -> bool {
    let (width, height) = (row.extent, rows.extent);
    match width.min(height) {
        _ if splat::suits(size, row, rows) => false,
        // Plain loops are quick to fill rows with one value each, if those are few, or are long and have small elements.
        _ if row.src == 0 && (height < LONG_LINE || width * height <= most_unplanned()) => false,
        _ if row.src == 0 && width > FEW_ROWS && size < 4 => false,
        8.. => width * height >= 96,
        side @ 4.. => side * size >= LANE && width * height >= 256,
        _ => false,
    }
}

/// Copies the panel, whose strides count elements, or else returns false.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
#[inline(never)]
pub unsafe fn try_copy(at: Pointers, size: usize, panel: &Panel<2>) -> bool {
    let [row, rows] = [panel.row, panel.rows].map(|each| dim_of(&each.scaled([size; 2])));
    // SAFETY: the caller promises a valid copy and a `size` above 0, and these are the panel's loops in bytes.
    unsafe { try_loops(at, size, &row, &rows) }
}

/// [`try_copy`], with strides that count bytes.
///
/// # Safety
///
/// The copy is valid, and `size` is not 0.
#[inline(always)]
pub(super) unsafe fn try_loops(at: Pointers, size: usize, row: &Dim, rows: &Dim) -> bool {
    let unit = size as isize;
    let is_crossed = row.dst == unit && rows.src.unsigned_abs() == size;
    let (size, line, lines) = if row.dst == unit && row.src == unit {
        let run = row.extent * size;
        // The rows of a permuted array can adjoin, though their leaves are not neighbours.
        let rows_adjoin = rows.dst == run as isize && rows.src == run as isize;
        if rows_adjoin { (run * rows.extent, &Dim::ONCE, &Dim::ONCE) } else { (run, rows, &Dim::ONCE) }
    // SAFETY: the caller promises a valid copy, and the rows of both sides have no gaps.
    } else if is_crossed && repays_tile(row, rows, size) && unsafe { try_transpose(at, size, row, rows) } {
        return true;
    } else if row.extent < SHORT_LINE && row.extent < rows.extent && stays_cached(rows.extent, &[rows.dst, rows.src]) {
        (size, rows, row)
    } else {
        (size, row, rows)
    };
    let is_small = is_few(line.extent * lines.extent, size);
    if is_small {
        // SAFETY: these loops cover the same bytes as the caller's, in elements of at least one.
        unsafe { copy_two_loops(at, size, line, lines) };
    }
    is_small
}

/// # Safety
///
/// `size` is not 0, and the copy over the three loops is valid.
#[inline(always)]
pub(super) unsafe fn copy_tiny(at: Pointers, size: usize, loops: &[Loop<2>; 3]) {
    // SAFETY: the caller promises a valid copy, and `for_size!` picks the class of `size`.
    unsafe { for_size!(copy_one_by_one, size)(at, size, loops) }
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
unsafe fn try_transpose(at: Pointers, size: usize, row: &Dim, rows: &Dim) -> bool {
    let (shortest, longest) = (row.extent.min(rows.extent), row.extent.max(rows.extent));
    // Rows that fill no lane have kernels of their own, which repay a plan if there are many.
    let fits = match shortest * size {
        ..LANE => longest <= FEW_ROWS + FEW_ROWS / 2,
        bytes => longest <= MOST_ROWS / 2 || (longest <= MOST_ROWS && bytes * longest <= MOST_BYTES),
    };
    let dst_collides = collides(rows.extent, &[rows.dst]);
    // Blocks would put a store under way to each of many rows that share a set. A plain loop's stores reach only a few.
    let crowds_a_set = dst_collides && row.extent < LONG_LINE && rows.extent > LONG_LINE && share_a_set(rows.dst);
    let suits = !crowds_a_set && (longest <= FEW_ROWS || (fits && !dst_collides && is_spread(row.src, WAYS)));
    let Some(kernel) = suits.then(|| Machine::backend().tile_kernel(size, row.extent, rows.extent)).flatten() else {
        return false;
    };
    let (mut at, mut rows) = (at, rows.word_by_word());
    if rows.src < 0 {
        reverse(&mut rows, &mut at);
    }
    let mut room = [[MaybeUninit::uninit(); MOST_ROWS]; 2];
    let (src_rows, dst_rows) = match &mut room {
        _ if kernel.follows_pitches => (&UNREAD_TABLE[..row.extent], &UNREAD_TABLE[..rows.extent]),
        [src, dst] => (multiples(&mut src[..row.extent], row.src), multiples(&mut dst[..rows.extent], rows.dst)),
    };
    let tile = Tile {
        at,
        size,
        src_rows,
        dst_rows,
        src_pitch: Some(row.src),
        dst_pitch: Some(rows.dst),
        src_step: rows.src,
        dst_step: row.dst,
        // Coming back to a line of colliding rows would find it evicted.
        sweep: if dst_collides { Side::Dst } else { Side::Src },
        sweep_length: FEW_ROWS,
        prefetches: false,
    };
    // SAFETY: the tile has just the elements of `row` and `rows`, for which `kernel` was chosen.
    unsafe { (kernel.copy)(&tile) };
    true
}
