//! Whether two coordinates share an offset.

use super::{Mode, cosize, retain, size, sort_by_step};
use crate::error::{Cause, Fault, require};

/// How many steps the exact search may take. It is a subset-sum problem, so it needs a bound.
const SEARCH_LIMIT: u32 = 1 << 20;

/// Checks that each coordinate has an offset of its own. It reorders `modes`.
#[inline]
pub fn check_injective(modes: &mut [Mode]) -> Result<(), Fault> {
    if size(modes) == 0 || nested(modes) { Ok(()) } else { check_interleaved(modes) }
}

/// Whether each leaf steps over all those with shorter strides, which proves most layouts.
#[inline]
fn nested(modes: &[Mode]) -> bool {
    modes.iter().enumerate().all(|(k, mode)| {
        let inner = modes.iter().enumerate().filter(|&(j, other)| (other.step(), j) < (mode.step(), k));
        mode.extent == 1 || inner.map(|(_, other)| (other.extent - 1) * other.step()).sum::<usize>() < mode.step()
    })
}

#[cold]
#[inline]
fn check_interleaved(modes: &mut [Mode]) -> Result<(), Fault> {
    let modes = retain(modes, |mode| mode.extent > 1);
    sort_by_step(modes);
    let broadcast = modes.iter().any(|mode| mode.stride == 0);
    require(!broadcast && size(modes) <= cosize(modes), Cause::Aliases.fault())?;
    let mut budget = SEARCH_LIMIT;
    require(!reaches(modes, 0, true, &mut budget)?, Cause::Aliases.fault())
}

/// Whether some difference of two coordinates has the offset `target`. While `level`, the
/// differences chosen so far are all 0, and one of the rest must be positive.
#[inline]
fn reaches(modes: &[Mode], target: i128, level: bool, budget: &mut u32) -> Result<bool, Fault> {
    let [inner @ .., mode] = modes else { return Ok(target == 0 && !level) };
    let (last, step) = (mode.extent as i128 - 1, mode.step() as i128);
    let slack = cosize(inner) as i128 - 1;
    let low = (-(slack - target).div_euclid(step)).max(if level { 0 } else { -last });
    let high = (target + slack).div_euclid(step).min(last);
    for difference in low..=high {
        *budget = budget.checked_sub(1).ok_or(Cause::MayAlias.fault())?;
        if reaches(inner, target - difference * step, level && difference == 0, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}
