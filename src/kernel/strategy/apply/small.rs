//! Running a closure on a small job of any rank where it lies, which takes less time than planning any buffer would.

use super::batch::{Body, SHORT_ROW, Stepping, origins_of, widened};
use crate::kernel::machine::Machine;
use crate::kernel::operand::{Operand, with_small_nest};
use crate::walk::{bring_longest_to, volume};

/// Planning blocks costs as much as a strided loop over this many times the machine's `few_elements`.
const PLANNING_COST: usize = 32;
/// Along rows without gaps, a closure gets through up to this many times as many elements.
const VECTOR_GAIN: usize = 4;

/// Runs the whole job, or else returns false with nothing done.
///
/// The operands have equally many elements, at least one, and the sizes of `body`.
#[inline]
pub fn try_run<const N: usize>(operands: &[Operand; N], body: &mut Body) -> bool {
    let most = Machine::few_elements().saturating_mul(PLANNING_COST);
    with_small_nest(operands, most.saturating_mul(VECTOR_GAIN), |nest| {
        let has_rows = |row| Stepping::along(&widened(row), body.sizes).is_some() && row.extent >= SHORT_ROW;
        let is_dense = nest.loops.first().copied().is_some_and(has_rows);
        let gain = if is_dense { nest.loops[0].extent / SHORT_ROW } else { 1 };
        if volume(&nest.loops) > most.saturating_mul(gain) {
            return false;
        }
        if !body.is_alone {
            // So little data stays cached in any order, and the longest loops spread the cost of starting one.
            (usize::from(is_dense)..2).for_each(|place| bring_longest_to(&mut nest.loops, place, |each| each.extent));
        }
        body.run_nest(&origins_of(operands), nest);
        true
    })
}
