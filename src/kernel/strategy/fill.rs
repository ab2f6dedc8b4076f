//! Filling rows with one value. A closure would spend a short one in the set-up of its loop, and in the slow loops at its end.

use super::copy::{copy_columns, copy_two_loops, suits_columns};
use crate::kernel::operand::{Memory, Operand, with_small_nest};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::walk::{Loop, Panel, bring_longest_to};

/// A closure is as fast on longer rows, and may become a call of `memset`, which has ways of its own to write much memory.
const LONGEST_ROW_BYTES: usize = 32 << 10;

/// Where a job has three loops or more, a longer loop takes the place of one with fewer rows than this, to save calls.
const FEW_ROWS: usize = 8;

/// Returns false, with nothing done, unless the operand's rows suit this. It is fast for elements that are machine words.
///
/// # Safety
///
/// The operand has elements, of a byte or more, which may be written. `value` is another such element, and may be read. Any `panel` is all
/// of the operand, with strides that count elements, and then it has no swizzle.
#[inline(always)]
pub unsafe fn try_fill(operands @ [dst]: &[Operand; 1], panel: Option<Panel<1>>, value: *const u8) -> bool {
    let Memory { origin, size, .. } = dst.memory;
    // SAFETY: this is the caller's operand.
    let Some(panel) = panel else { return unsafe { try_nest(operands, value) } };
    let panel = panel.forwards().merged().scaled([size]);
    let is_done = suits(panel.row, panel.rows, size);
    if is_done {
        // SAFETY: this is the same panel, in bytes.
        unsafe { fill(Pointers { dst: origin, src: value }, size, &panel) };
    }
    is_done
}

#[inline(always)]
fn suits(row: Loop<1>, rows: Loop<1>, size: usize) -> bool {
    if row.strides == [size as isize] {
        row.extent * size <= LONGEST_ROW_BYTES
    } else {
        suits_columns(&filling(row), &filling(rows))
    }
}

/// # Safety
///
/// That of [`try_fill`].
#[inline(never)]
unsafe fn try_nest(operands @ [dst]: &[Operand; 1], value: *const u8) -> bool {
    let Memory { origin, size, .. } = dst.memory;
    with_small_nest(operands, 0, usize::MAX, |nest, _| {
        bring_longest_to(&mut nest.loops, 1, |each| each.extent.min(FEW_ROWS));
        let [row, rows] = [0, 1].map(|place| *nest.loops.get(place).unwrap_or(&Loop::ONCE));
        if !suits(row, rows, size) {
            return false;
        }
        // SAFETY: each panel is a part of the operand, in bytes.
        nest.for_each_panel(nest.start, |panel| unsafe { fill(Pointers { dst: origin, src: value }, size, panel) });
        true
    })
}

/// # Safety
///
/// The panel's offsets count bytes from `at.dst`, and lead to elements that may be written. `at.src` is another
/// such element. Their `size` is not 0.
#[inline(always)]
unsafe fn fill(at: Pointers, size: usize, &Panel { start, row, rows }: &Panel<1>) {
    let (at, row, rows) = (at.offset(start[0], 0), filling(row), filling(rows));
    // SAFETY: both copy the value to each element of the panel.
    unsafe {
        if row.dst == size as isize {
            copy_two_loops(at, size, &row, &rows)
        } else {
            copy_columns(at, size, &row, &rows)
        }
    }
}

/// The loop as that of a copy from one value.
#[inline(always)]
fn filling(Loop { extent, strides: [dst] }: Loop<1>) -> Dim {
    Dim { extent, dst, src: 0 }
}
