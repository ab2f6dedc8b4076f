//! The innermost loops around a user's closure. They are compiled once for each closure, so they
//! are few and short.

pub mod cursor;
pub mod reducer;
mod rows;

use super::arch;

/// Runs `code` compiled for the widest registers that the processor has.
#[inline(always)]
fn in_widest<State>(state: &mut State, code: impl FnOnce(&mut State)) {
    if const { arch::CAN_WIDEN } && arch::has_wide_registers() {
        // SAFETY: `has_wide_registers` has just returned true.
        unsafe { arch::widened(state, code) }
    } else {
        code(state);
    }
}
