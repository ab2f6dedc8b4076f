//! Choosing a strategy for a copy.

use super::axes::{Nest, Pointers};
use super::machine::Machine;
use super::narrow::Narrow;
use super::runs::{Matrices, fastest_in_src};
use super::shuffled::Shuffled;
use super::tile::Kernel;
use super::{Axis, lines, portable, tiled, wide};

/// An element this large is read efficiently in any order: from the caches, and from main memory.
const LARGE_ELEMENT: usize = 256;
const HUGE_ELEMENT: usize = 2048;

/// A loop this long pays for its own set-up.
const LONG_LINE: usize = 16;

/// A smaller matrix than this is not worth a call to the scalar kernel.
const TINY_MATRIX_BYTES: usize = 256;

/// Copies elements of `size` bytes. The strides count elements.
///
/// # Safety
///
/// The copy is valid, and the processor has the instructions that `machine` names.
pub(super) unsafe fn copy(at: Pointers, size: usize, axes: &mut [Axis], machine: Machine) {
    let Some(mut nest) = Nest::simplified(at, size, axes) else {
        return;
    };
    if let Some(shuffled) = Shuffled::find(&nest, machine) {
        // SAFETY: the nest is the caller's copy, and `machine` allows the kernel.
        return unsafe { shuffled.copy() };
    }
    if suits_lines(&nest, machine) {
        // SAFETY: the nest is the caller's copy.
        return unsafe { lines::copy(nest) };
    }
    if let Some(narrow) = Narrow::find(&mut nest, machine) {
        // SAFETY: the same copy, with a kernel that `machine` allows.
        return unsafe { narrow.copy() };
    }

    let mut matrices = Matrices::split(&mut nest, 0);
    let (size, src_rows, dst_rows) = (matrices.size, matrices.dst.len, matrices.src.len);
    let dense = dense_kernel(machine, size, src_rows, dst_rows).filter(|_| matrices.is_dense());
    if dense.is_none() && src_rows * dst_rows * size < TINY_MATRIX_BYTES {
        // Make each tiny matrix one row, so that a tile holds many of them.
        matrices = Matrices::split(&mut nest, src_rows * dst_rows);
    }
    let kernel = dense.unwrap_or_else(|| Kernel::scalar(size));
    // SAFETY: the same copy, with a kernel chosen for its size, steps and numbers of rows.
    unsafe { tiled::copy(&matrices, kernel, machine) }
}

/// The best kernel for rows without gaps, if one needs no more rows than these.
fn dense_kernel(machine: Machine, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
    let fits = |kernel: &Kernel| kernel.fits(src_rows, dst_rows);
    let in_registers = match machine.simd {
        Some(simd) => simd.tile_kernel(size, src_rows, dst_rows),
        None => portable::tile_kernel(size).filter(fits),
    };
    in_registers.or_else(|| wide::kernel(size).filter(fits))
}

/// Whether walking the destination in order is already as good as it gets.
fn suits_lines(nest: &Nest, machine: Machine) -> bool {
    let [line, _, ..] = nest.axes[..] else {
        return true;
    };
    let reads_in_order = line.src == 0 || fastest_in_src(nest.axes) == 0;
    let elements = nest.elements();
    let far = elements * nest.size >= machine.far_bytes;
    elements <= machine.few_elements
        || nest.size >= if far { HUGE_ELEMENT } else { LARGE_ELEMENT }
        || (reads_in_order && line.extent >= LONG_LINE)
}
