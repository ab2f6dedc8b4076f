//! Counting in wider or narrower elements.

use super::{FlatLeaf, scale};
use crate::error::{Cause, Fault, require};

/// Counts in groups of `n` elements.
#[inline]
pub fn upcast(leaves: &mut [FlatLeaf], n: usize) -> Result<(), Fault> {
    require(n != 0, Cause::ZeroExtent.fault())?;
    // How far the leaves with short strides reach together inside one group.
    let mut inside = 0_usize;
    for leaf in leaves.iter_mut().filter(|leaf| leaf.stride != 0) {
        let step = leaf.step();
        if step % n != 0 && leaf.extent > 1 {
            require(n.is_multiple_of(step), Cause::StrideNotMultiple.of(step, n))?;
            inside += (leaf.extent.min(n / step) - 1) * step;
            leaf.extent = leaf.extent.div_ceil(n / step);
        }
        leaf.stride = leaf.stride.signum() * step.div_ceil(n) as isize;
    }
    require(inside < n, Cause::Straddles.of(n, 0))
}

/// Counts in `n` parts of an element. One leaf of stride 1 has its extent multiplied by `n`, and each
/// other leaf its stride. It prefers a static stride of 1, and then an extent that is not a static 1.
#[inline]
pub fn downcast(leaves: &mut [FlatLeaf], n: usize) -> Result<(), Fault> {
    require(n != 0, Cause::ZeroExtent.fault())?;
    let units = (0..leaves.len()).filter(|&k| leaves[k].stride == 1);
    let chosen = units.min_by_key(|&k| (!leaves[k].static_stride(), leaves[k].is_unit()));
    let chosen = chosen.ok_or(Cause::NoUnitStride.fault())?;
    for (k, leaf) in leaves.iter_mut().enumerate() {
        if k == chosen {
            leaf.extent = leaf.extent.checked_mul(n).ok_or(Cause::TooLarge.fault())?;
        } else {
            leaf.stride = scale(leaf.stride, n, leaf.extent)?;
        }
    }
    Ok(())
}
