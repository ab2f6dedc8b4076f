//! Running a closure on a small job of any rank where it lies, which takes less time than planning any buffer would.

use super::batch::{Batch, Body, SHORT_ROW, Stepping, addresses, origins_of, widened_panel};
use super::fused::height_of_blocks;
use super::rows::{LONG_ROW, has_wide_steps};
use crate::kernel::machine::Machine;
use crate::kernel::operand::{Operand, tiny_loops, with_small_nest};
use crate::kernel::simd::cache::{WAYS, is_spread, stays_cached, useful_steps};
use crate::walk::{Access, Loop, Panel, bring_longest_to};

/// Each plan costs as much as a closure's strided loop over this many times the machine's `few_elements`: that for a
/// transposed matrix, that for any other matrix, that for several fused matrices, and that for blocks.
const TRANSPOSING_COST: usize = 2;
const STAGING_COST: usize = 4;
const FUSING_COST: usize = 10;
const PLANNING_COST: usize = 32;
/// Along rows without gaps, a closure gets through up to this many times as many elements.
const VECTOR_GAIN: usize = 4;

/// Whether a closure gets through this many elements in less time than any plan would take.
#[inline(always)]
pub fn is_few(elements: usize) -> bool {
    elements <= worth(TRANSPOSING_COST)
}

/// The elements that a strided loop gets through at this cost.
#[inline(always)]
fn worth(cost: usize) -> usize {
    Machine::few_elements().saturating_mul(cost)
}

/// Whether a job of two loops, whose strides count bytes, runs fastest as it is.
#[inline(always)]
pub fn needs_no_plan<const N: usize>(
    &Panel { row, rows, .. }: &Panel<N>,
    access: &[Access; N],
    body: &Body<N>,
) -> bool {
    let (elements, sizes, unit) = (row.extent * rows.extent, body.sizes, body.sizes.map(|size| size as isize));
    let is_cached = || elements.saturating_mul(sizes.iter().sum()) <= Machine::detect().own_bytes;
    if is_few(elements) || (row.steps_by(unit) && body.needs_pacing(&row, &rows)) {
        true
    } else if row.extent < SHORT_ROW {
        false
    } else if row.steps_by(unit) || body.mirrors(&row) {
        elements <= worth(PLANNING_COST) || ((rows.extent == 1 || row.extent >= LONG_ROW) && is_cached())
    } else if *access == [Access::Pinned; N] {
        // No operand can be staged, so blocks help only if the lines that a row crosses are lost before the next.
        stays_cached(row.extent, &row.strides) && is_cached()
    } else {
        // An operand that runs down the columns, transposed or broadcast, is the quickest to stage.
        (elements <= worth(STAGING_COST) && (0..N).all(|k| rows.strides[k] != unit[k]))
            || (elements <= worth(PLANNING_COST) && has_wide_steps(&[row, rows], sizes))
    }
}

/// Runs the whole job, or else returns false with nothing done.
///
/// The operands have equally many elements, at least one, and the sizes of `body`.
#[inline(always)]
pub fn try_run<const N: usize>(operands: &[Operand; N], access: &[Access], body: &mut Body<N>) -> bool {
    if !body.is_alone
        && let Some([row, rows, planes]) = tiny_loops(operands)
    {
        let origins = origins_of(operands);
        let mut batch = Batch::new(origins, row, rows, body.sizes);
        for plane in 0..planes.extent {
            batch.start[..N].copy_from_slice(&addresses(&origins, planes.advance([0; N], plane)));
            (body.visit)(&batch);
        }
        return true;
    }
    let most = worth(PLANNING_COST);
    with_small_nest(operands, 0, most.saturating_mul(VECTOR_GAIN), |nest, elements| {
        let has_rows = |row| {
            (Stepping::along(&row, body.sizes).is_some() && row.extent >= SHORT_ROW)
                || body.holds_all_sources(&row)
                || body.mirrors(&row)
        };
        let is_dense = nest.loops.first().copied().is_some_and(has_rows);
        let gain = if is_dense { nest.loops[0].extent / SHORT_ROW } else { 1 };
        if elements > most.saturating_mul(gain)
            || (elements > worth(FUSING_COST) && has_blocks(&nest.loops, access, &body.sizes))
        {
            return false;
        }
        if !body.is_alone {
            // Long loops spread the cost of starting one.
            let length = |each: &Loop<N>| useful_steps(each.extent, &each.strides);
            (usize::from(is_dense)..2).for_each(|place| bring_longest_to(&mut nest.loops, place, length));
        }
        body.run_nest(&origins_of(operands), nest);
        true
    })
}

/// Whether the closure's own loop can transpose the sources, and the results' rows do not collide. The loops are in the first operand's order.
#[inline(always)]
fn has_blocks<const N: usize>(loops: &[Loop<N>], access: &[Access], sizes: &[usize; N]) -> bool {
    let [row, outer @ ..] = loops else { return false };
    let rows = outer.iter().find(|each| (1..N).any(|k| each.strides[k] == sizes[k] as isize && row.strides[k] != 0));
    rows.is_some_and(|&rows| {
        is_spread(rows.strides[0], WAYS)
            && height_of_blocks(&widened_panel(&Panel { start: [0; N], row: *row, rows }), access, sizes).is_some()
    })
}
