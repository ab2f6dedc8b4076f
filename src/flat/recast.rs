//! Counting in wider or narrower elements.

use super::{Mode, scale};
use crate::error::{Cause, Fault, require};

/// Counts in groups of `n` elements.
#[inline]
pub fn upcast(modes: &mut [Mode], n: usize) -> Result<(), Fault> {
    require(n != 0, Cause::ZeroExtent.fault())?;
    // How far the leaves with short strides reach together inside one group.
    let mut inside = 0_usize;
    for mode in modes.iter_mut().filter(|mode| mode.stride != 0) {
        let step = mode.step();
        if step % n != 0 && mode.extent > 1 {
            require(n.is_multiple_of(step), Cause::StrideNotMultiple.of(step, n))?;
            inside += (mode.extent.min(n / step) - 1) * step;
            mode.extent = mode.extent.div_ceil(n / step);
        }
        mode.stride = mode.stride.signum() * step.div_ceil(n) as isize;
    }
    require(inside < n, Cause::Straddles.of(n, 0))
}

/// Counts in `n` parts of an element. They go into one leaf of stride 1: a static one if there
/// is any, and one with a second element if there is any.
#[inline]
pub fn downcast(modes: &mut [Mode], n: usize) -> Result<(), Fault> {
    require(n != 0, Cause::ZeroExtent.fault())?;
    let units = (0..modes.len()).filter(|&k| modes[k].stride == 1);
    let chosen = units.min_by_key(|&k| (!modes[k].static_stride(), modes[k].is_unit()));
    let chosen = chosen.ok_or(Cause::NoUnitStride.fault())?;
    for (k, mode) in modes.iter_mut().enumerate() {
        if k == chosen {
            mode.extent = mode.extent.checked_mul(n).ok_or(Cause::TooLarge.fault())?;
        } else {
            mode.stride = scale(mode.stride, n, mode.extent)?;
        }
    }
    Ok(())
}
