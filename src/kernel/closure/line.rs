//! Calling a closure along a single short loop, such as a lane, without the cost of making a batch.

use super::cursor::Cursor;
use super::folding::Folding;
use crate::kernel::arch::try_in_wide;
use crate::walk::Loop;

/// A line of so many bytes repays a call, and the longer turns of a loop in wide registers.
const WIDE_LINE_BYTES: usize = 384;
/// A longer line repays the making of a batch.
const LONGEST_LINE_BYTES: usize = 2 << 10;

/// Whether a single loop is the fastest way through so many elements. Without wide registers, a line has no other loop in vectors.
#[inline(always)]
pub fn suits_single_loop<C: Cursor>(len: usize) -> bool {
    len <= const { LONGEST_LINE_BYTES / step_bytes::<C>() } || !try_in_wide(&mut (), |()| {})
}

/// The larger of the first two operands' elements, and at least 1.
const fn step_bytes<C: Cursor>() -> usize {
    let larger = if C::SIZES[0] > C::SIZES[1] { C::SIZES[0] } else { C::SIZES[1] };
    if larger == 0 { 1 } else { larger }
}

/// Folds over the steps of a loop, whose strides count elements, in wide registers. If the loop is too short for those or has gaps,
/// or the processor lacks them, it gives the state and the closure back.
///
/// # Safety
///
/// Each operand has an element at each step from `start`.
#[inline(always)]
pub unsafe fn try_fold_wide<C: Cursor, State, F: FnMut(State, C) -> State, const N: usize>(
    start: C,
    line: Loop<N>,
    state: State,
    f: F,
) -> Result<State, (State, F)> {
    if !line.steps_by([1; N]) || line.extent < const { WIDE_LINE_BYTES / step_bytes::<C>() } {
        return Err((state, f));
    }
    let mut folding = Folding { state: Some(state), f };
    // SAFETY: these are the steps, and no operand has gaps.
    let is_done = unsafe { folding.try_run(start, line.extent) };
    // SAFETY: only a panic leaves the state absent.
    let state = unsafe { folding.state.unwrap_unchecked() };
    if is_done { Ok(state) } else { Err((state, folding.f)) }
}
