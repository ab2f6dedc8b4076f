//! Filling short rows with one value, by stores of which the last overlaps the one before.
//!
//! A closure's loop is made for long rows, and would spend such a row in the slow loops at its end.

use core::mem::MaybeUninit;

use crate::kernel::arch::in_wide;
use crate::kernel::operand::{Memory, Operand, with_small_nest};
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::vector::{LANE, REGISTER};
use crate::walk::{Loop, Panel, bring_longest_to};

/// A lane of bytes in which one element is repeated.
pub type Pattern = MaybeUninit<[u8; LANE]>;

/// A closure is as fast on longer rows.
const LONGEST_ROW_BYTES: usize = 256;

/// Where a job has three loops or more, a longer loop takes the place of one with fewer rows than this, to save calls.
const FEW_ROWS: usize = 8;

/// Returns false, with nothing done, unless the operand is two or more short rows with no gaps in them.
///
/// # Safety
///
/// The operand has elements, which may be written and are those of the pattern. Any `panel` is all of it, with
/// strides that count elements, and then it has no swizzle.
#[inline(always)]
pub unsafe fn try_fill(operands @ [dst]: &[Operand; 1], panel: Option<Panel<1>>, pattern: Pattern) -> bool {
    let Memory { origin, size, .. } = dst.memory;
    // SAFETY: this is the caller's operand.
    let Some(panel) = panel else { return unsafe { try_nest(operands, pattern) } };
    let Panel { start, row, rows } = panel.forwards().scaled([size]);
    let suits = is_short(row, size) && rows.extent > 1;
    if suits {
        // SAFETY: these are the panel's rows, in bytes.
        unsafe { fill(origin.offset(start[0]), row.extent * size, rows, pattern) };
    }
    suits
}

#[inline(always)]
fn is_short(row: Loop<1>, size: usize) -> bool {
    row.strides == [size as isize] && row.extent * size <= LONGEST_ROW_BYTES
}

/// # Safety
///
/// That of [`try_fill`].
#[inline(never)]
unsafe fn try_nest(operands @ [dst]: &[Operand; 1], pattern: Pattern) -> bool {
    let Memory { origin, size, .. } = dst.memory;
    with_small_nest(operands, usize::MAX, |nest, _| {
        if nest.loops.len() < 2 || !is_short(nest.loops[0], size) {
            return false;
        }
        bring_longest_to(&mut nest.loops, 1, |each| each.extent.min(FEW_ROWS));
        // SAFETY: each panel is a part of the operand, in bytes, and has no gaps in its rows.
        nest.for_each_panel(nest.start, |&Panel { start, row, rows }| unsafe {
            fill(origin.offset(start[0]), row.extent * size, rows, pattern)
        });
        true
    })
}

/// # Safety
///
/// Each step of `rows` leads to `bytes` that may be written, which are whole elements of the pattern, at least one.
#[inline(never)]
unsafe fn fill(first: *mut u8, bytes: usize, rows: Loop<1>, pattern: Pattern) {
    // SAFETY: each store has a power of two of bytes, and no more than a row. It has whole elements, since
    // their size is a power of two that is no larger than a row or a lane.
    unsafe {
        match bytes {
            1 => fill_by::<1>(first, bytes, rows, pattern),
            2..4 => fill_by::<2>(first, bytes, rows, pattern),
            4..8 => fill_by::<4>(first, bytes, rows, pattern),
            8..LANE => fill_by::<8>(first, bytes, rows, pattern),
            LANE..=REGISTER => fill_by::<LANE>(first, bytes, rows, pattern),
            _ => in_wide(
                &mut (),
                #[inline(always)]
                move |()| fill_by::<REGISTER>(first, bytes, rows, pattern),
            ),
        }
    }
}

/// # Safety
///
/// That of [`fill`]. `N` bytes are whole elements, and no more than a row. If `N < REGISTER`, a row has at most `2 * N`.
#[inline(always)]
unsafe fn fill_by<const N: usize>(mut row: *mut u8, bytes: usize, rows: Loop<1>, pattern: Pattern) {
    let register = [pattern; REGISTER / LANE];
    // SAFETY: each store starts with an element, and no later than the last, which ends with the row.
    let store = |at: *mut u8| unsafe { at.copy_from_nonoverlapping(register.as_ptr().cast(), N) };
    for _ in 0..rows.extent {
        let (mut next, last) = (row.wrapping_add(N), row.wrapping_add(bytes - N));
        store(row);
        // If the compiler could see these steps, it would unroll the loops, which a few short rows do not repay.
        while N == REGISTER && next < last {
            store(next);
            next = opaque(next.wrapping_add(N));
        }
        store(last);
        row = opaque(row.wrapping_offset(rows.strides[0]));
    }
}
