//! The plain strategy: nested loops in the destination's order, with no blocking.

use super::Axis;
use super::axes::{Nest, Pointers, walk};
use super::element::{Class, for_size};

/// # Safety
///
/// The copy is valid.
pub(super) unsafe fn copy(nest: Nest) {
    let line = nest.axes.first().unwrap_or(&Axis::ONCE);
    let lines = nest.axes.get(1).unwrap_or(&Axis::ONCE);
    let outer = nest.axes.get(2..).unwrap_or_default();
    let kernel = for_size!(copy_lines, nest.size);
    // SAFETY: each call covers a part of the nest, with the kernel for its size.
    walk(nest.at, outer, &mut |at| unsafe { kernel(at, nest.size, *line, *lines) });
}

/// # Safety
///
/// `size` is in class `C`, and the copy over the two axes is valid.
unsafe fn copy_lines<C: Class>(at: Pointers, size: usize, line: Axis, lines: Axis) {
    for i in 0..lines.extent {
        let at = at.along(&lines, i);
        // SAFETY: every arm copies this one line. Those that spell the strides as constants let
        // the compiler vectorise broadcasts and reversals.
        unsafe {
            match C::SIZE.map(|size| size as isize) {
                Some(dst) if line.dst == dst && line.src == 0 => {
                    copy_line::<C>(at, size, line.extent, dst, 0);
                }
                Some(dst) if line.dst == dst && line.src == -dst => {
                    copy_line::<C>(at, size, line.extent, dst, -dst);
                }
                _ => copy_line::<C>(at, size, line.extent, line.dst, line.src),
            }
        }
    }
}

/// # Safety
///
/// `size` is in class `C`, and the copy of `len` elements with these strides is valid.
#[inline(always)]
unsafe fn copy_line<C: Class>(at: Pointers, size: usize, len: usize, dst: isize, src: isize) {
    for i in 0..len as isize {
        // SAFETY: this is element `i` of the line.
        unsafe { C::copy(at.offset(i * dst, i * src), size) }
    }
}
