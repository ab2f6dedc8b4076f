//! Swapping the elements of two matrices, one of which is stored transposed.

use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, WAYS};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::spacing::Even;
use crate::kernel::simd::vector::LANE;
use crate::kernel::strategy::copy::copy_within_caches;
use crate::walk::{Loop, Panel};

/// The most rows of a tile that is swapped by copies, and the most bytes in each.
const COPIED_ROWS: usize = 128;
const COPIED_BYTES: usize = 256;

/// Fewer bytes of short records do not repay a plan.
const FEWEST_RECORD_BYTES: usize = 8 << 10;

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The panel's offsets count bytes from `origins`. Its elements have `size` bytes, are all distinct,
/// and may be read and written.
pub unsafe fn try_swap(origins: [*mut u8; 2], size: usize, panel: Panel<2>, machine: Machine) -> bool {
    let Panel { mut start, row, mut rows } = panel.forwards();
    rows.run_forwards(1, &mut start);
    let is_crossed = row.strides[0] == size as isize && rows.strides[1] == size as isize;
    // Whether one side is many short records that adjoin, such as pixels. Those have kernels of their own.
    let has_records = |fields: Loop<2>, records: Loop<2>, k: usize| {
        let bytes = fields.extent * size;
        bytes < LANE && records.strides[k] == bytes as isize && records.extent >= FEWEST_RECORD_BYTES / bytes
    };
    if !is_crossed || !(1..LANE).contains(&size) || has_records(row, rows, 0) || has_records(rows, row, 1) {
        return false;
    }
    // So few rows stay cached wherever they lie.
    let pitch = |each: Loop<2>, k: usize| if each.extent <= usize::from(WAYS) { 0 } else { each.strides[k] };
    // SAFETY: this is the caller's panel, and it is of that kind.
    unsafe { swap_crossed(origins, size, &Panel { start, row, rows }, Some([pitch(rows, 0), pitch(row, 1)]), machine) };
    true
}

/// Swaps as much as it can with the kernel for rows that are `pitches` bytes apart, and then the edges that this leaves.
///
/// # Safety
///
/// That of [`try_swap`]. The first matrix has no gaps along `row`, nor the second along `rows`.
/// `size` is at least 1, and under `LANE`.
unsafe fn swap_crossed(
    origins: [*mut u8; 2],
    size: usize,
    panel: &Panel<2>,
    pitches: Option<[isize; 2]>,
    machine: Machine,
) {
    let Panel { start, row, rows } = *panel;
    let kernel = machine.backend.exchange_kernel(size, pitches);
    let Some(kernel) = kernel.filter(|kernel| kernel.least_rows <= row.extent.min(rows.extent)) else {
        // SAFETY: this is the caller's panel.
        return unsafe { swap_by_copies(origins, size, panel) };
    };
    let ([width, height], [down, across]) =
        ([row, rows].map(|each| each.extent - each.extent % kernel.grain), kernel.most_rows);
    let corner = |i: usize, j: usize| row.advance(rows.advance(start, i), j);
    for (i, down) in pieces(height, down, kernel.least_rows) {
        for (j, across) in pieces(width, across, kernel.least_rows) {
            let first = |k: usize| origins[k].wrapping_offset(corner(i, j)[k]);
            let a = Even { first: first(0), pitch: rows.strides[0], count: down };
            let b = Even { first: first(1), pitch: row.strides[1], count: across };
            // SAFETY: the tiles are distinct parts of the panel, with sides that this kernel for `size` takes.
            unsafe { (kernel.swap)(a, b) }
        }
    }
    for (i, j, bottom) in [(0, width, height), (height, 0, rows.extent)] {
        let (row, rows) = (Loop { extent: row.extent - j, ..row }, Loop { extent: bottom - i, ..rows });
        if row.extent != 0 && rows.extent != 0 {
            // An edge's kernel has a grain of 1, or is too coarse for it. So this recursion ends.
            // SAFETY: the two edges are the rest of the panel.
            unsafe { swap_crossed(origins, size, &Panel { start: corner(i, j), row, rows }, None, machine) };
        }
    }
}

/// Cuts `len` into pieces of `most`, as starts and lengths. A last piece of under `least` takes what it lacks from the one before.
/// So `len` is at least `least`, and either `most` is twice that or more, or both are multiples of it.
fn pieces(len: usize, most: usize, least: usize) -> impl Iterator<Item = (usize, usize)> {
    let cut = move |at: usize| if at < len { at.min(len - least) } else { len };
    (0..len).step_by(most).map(move |at| (cut(at), cut(at + most) - cut(at)))
}

/// Swaps each tile by three copies: the second matrix to a buffer, the first to the second, the buffer to the first.
///
/// # Safety
///
/// That of [`try_swap`], with elements of 1 byte or more, and under `LANE`.
#[inline(never)] // Keeps the buffer out of the frames of other swaps.
unsafe fn swap_by_copies(origins: [*mut u8; 2], size: usize, &Panel { start, row, rows }: &Panel<2>) {
    const PITCH: usize = COPIED_BYTES + LINE;
    buffer!(buffer: COPIED_ROWS * PITCH);
    let width = COPIED_BYTES / size / LANE * LANE;
    for i in (0..rows.extent).step_by(COPIED_ROWS) {
        for j in (0..row.extent).step_by(width) {
            let offsets = row.advance(rows.advance(start, i), j);
            // Each place is a corner, with its strides along a row and from row to row.
            let [a, b] = [0, 1].map(|k| (origins[k].wrapping_offset(offsets[k]), row.strides[k], rows.strides[k]));
            let spare = (buffer, size as isize, PITCH as isize);
            for (to, from) in [(spare, b), (b, a), (a, spare)] {
                let row = Dim { extent: width.min(row.extent - j), dst: to.1, src: from.1 };
                let rows = Dim { extent: COPIED_ROWS.min(rows.extent - i), dst: to.2, src: from.2 };
                // SAFETY: the tiles are apart and may be read and written, and the buffer has room for one.
                unsafe { copy_within_caches(Pointers { dst: to.0, src: from.0 }, size, &row, &rows) };
            }
        }
    }
}
