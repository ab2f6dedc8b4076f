//! Whether two coordinates share an offset.

use super::{FlatLeaf, cosize, retain, size, sort_by_step};
use crate::error::{Cause, Fault, require};

/// How many steps the exact search may take. It is a subset-sum problem, so it needs a bound.
const SEARCH_LIMIT: u32 = 1 << 20;

/// Checks that each coordinate has an offset of its own. It reorders `leaves`.
#[inline]
pub fn check_injective(leaves: &mut [FlatLeaf]) -> Result<(), Fault> {
    if size(leaves) == 0 || nested(leaves) { Ok(()) } else { check_interleaved(leaves) }
}

/// Whether each leaf steps over all those with shorter strides, which proves most layouts.
#[inline]
fn nested(leaves: &[FlatLeaf]) -> bool {
    leaves.iter().enumerate().all(|(k, leaf)| {
        let inner = leaves.iter().enumerate().filter(|&(j, other)| (other.step(), j) < (leaf.step(), k));
        leaf.extent == 1 || inner.map(|(_, other)| (other.extent - 1) * other.step()).sum::<usize>() < leaf.step()
    })
}

#[cold]
#[inline]
fn check_interleaved(leaves: &mut [FlatLeaf]) -> Result<(), Fault> {
    let leaves = retain(leaves, |leaf| leaf.extent > 1);
    sort_by_step(leaves);
    let broadcast = leaves.iter().any(|leaf| leaf.stride == 0);
    require(!broadcast && size(leaves) <= cosize(leaves), Cause::Aliases.fault())?;
    let mut budget = SEARCH_LIMIT;
    require(!reaches(leaves, 0, true, &mut budget)?, Cause::Aliases.fault())
}

/// Whether the offsets of two different coordinates differ by `target`. It tries each difference along the last
/// leaf, and recurses. `level` says that the differences so far are all 0, so a positive one must still come.
#[inline]
fn reaches(leaves: &[FlatLeaf], target: i128, level: bool, budget: &mut u32) -> Result<bool, Fault> {
    let [inner @ .., leaf] = leaves else { return Ok(target == 0 && !level) };
    let (last, step) = (leaf.extent as i128 - 1, leaf.step() as i128);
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
