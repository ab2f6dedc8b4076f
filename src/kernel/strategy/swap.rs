//! Swapping the elements of two matrices, one of which is stored transposed.

use super::copy::tiled::is_spread;
use super::copy::{copy_matrix, copy_two_loops};
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, WAYS};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::exchange::ExchangeKernel;
use crate::kernel::simd::spacing::Even;
use crate::kernel::simd::vector::LANE;
use crate::walk::{Loop, Panel};

/// The bytes in a row of a tile of the second matrix.
const TILE_BYTES: usize = 512;

/// Where rows collide only a little, this many of them still fit the nearest cache together.
const FEW_ROWS: usize = 16;

/// The rows of a tile that goes through a buffer.
const STAGED_ROWS: usize = 128;
/// A line of padding keeps the buffer's rows from colliding too.
const STAGED_PITCH: usize = TILE_BYTES + LINE;

/// The most bytes in a row of a tile that is swapped by copies.
const COPIED_BYTES: usize = 256;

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
    if !is_crossed || !(1..LANE).contains(&size) {
        return false;
    }
    let Some(kernel) = machine.backend.exchange_kernel(size) else {
        // SAFETY: this is the caller's panel, and its elements are shorter than a lane.
        unsafe { swap_by_copies(origins, size, &Panel { start, row, rows }, machine) };
        return true;
    };

    // The kernel runs along a few rows of the first matrix, and so down many rows of the second.
    let fits = |ways: u8| row.extent <= usize::from(WAYS) || is_spread(row.strides[1], ways);
    let (down, collides) = (TILE_BYTES / size, !fits(2 * WAYS));
    let across = if collides {
        STAGED_ROWS
    } else if fits(WAYS) {
        down
    } else {
        FEW_ROWS
    };
    for i in (0..rows.extent).step_by(down) {
        for j in (0..row.extent).step_by(across) {
            let first = |k: usize| origins[k].wrapping_offset(row.advance(rows.advance(start, i), j)[k]);
            let a = Even { first: first(0), pitch: rows.strides[0], count: down.min(rows.extent - i) };
            let b = Even { first: first(1), pitch: row.strides[1], count: across.min(row.extent - j) };
            // SAFETY: the tiles make up the panel, whose rows have no gaps, and the kernel was chosen for `size`.
            unsafe { if collides { swap_staged(kernel, size, a, b) } else { kernel(a, b) } }
        }
    }
    true
}

/// Runs `kernel` with `b` in a buffer.
///
/// # Safety
///
/// That of the kernel, whose elements have `size` bytes. `b` has at most `STAGED_ROWS` rows of `TILE_BYTES`.
#[inline(never)] // Keeps the buffer out of the frames of other swaps.
unsafe fn swap_staged(kernel: ExchangeKernel, size: usize, a: Even, b: Even) {
    buffer!(buffer: STAGED_ROWS * STAGED_PITCH);
    // Rows that start at the same place in a line are copied fastest. The padding has room for that.
    let staged = Even {
        first: buffer.wrapping_add(b.first.addr() % LINE / LANE * LANE),
        pitch: STAGED_PITCH as isize,
        count: b.count,
    };
    let copy = |to: Even, from: Even| {
        let rows = Dim { extent: b.count, dst: to.pitch, src: from.pitch };
        // SAFETY: each row of `b` is one element here. `b` may be read and written, and the buffer has room for it.
        unsafe { copy_two_loops(Pointers { dst: to.first, src: from.first }, a.count * size, rows, Dim::ONCE) }
    };
    copy(staged, b);
    // SAFETY: the buffer holds the elements of `b`, in rows of the same length.
    unsafe { kernel(a, staged) };
    copy(b, staged);
}

/// Swaps each tile by three copies: the second matrix to a buffer, the first to the second, the buffer to the first.
///
/// # Safety
///
/// That of [`try_swap`], with elements of 1 to `LANE` bytes.
#[inline(never)] // Keeps the buffer out of the frames of other swaps.
unsafe fn swap_by_copies(origins: [*mut u8; 2], size: usize, &Panel { start, row, rows }: &Panel<2>, machine: Machine) {
    const PITCH: usize = COPIED_BYTES + LINE;
    buffer!(buffer: STAGED_ROWS * PITCH);
    let width = COPIED_BYTES / size / LANE * LANE;
    for i in (0..rows.extent).step_by(STAGED_ROWS) {
        for j in (0..row.extent).step_by(width) {
            let offsets = row.advance(rows.advance(start, i), j);
            // Each place is a corner, with its strides along a row and from row to row.
            let [a, b] = [0, 1].map(|k| (origins[k].wrapping_offset(offsets[k]), row.strides[k], rows.strides[k]));
            let spare = (buffer, size as isize, PITCH as isize);
            for (to, from) in [(spare, b), (b, a), (a, spare)] {
                let row = Loop { extent: width.min(row.extent - j), strides: [to.1, from.1] };
                let rows = Loop { extent: STAGED_ROWS.min(rows.extent - i), strides: [to.2, from.2] };
                // SAFETY: the tiles are apart and may be read and written, and the buffer has room for one.
                unsafe { copy_matrix(Pointers { dst: to.0, src: from.0 }, size, row, rows, machine.within_caches()) };
            }
        }
    }
}
