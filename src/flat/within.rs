//! Whether one layout reaches only the offsets of another.

use super::{FlatLeaf, lowest, retain, size, sort_by_step};

/// Whether it is certain that `start` plus each offset of `part` is an offset of `whole`. Both are
/// valid. It reorders and rewrites `whole`.
///
/// Counted from the lowest offsets, the start and each stride of `part` must be a sum of strides of
/// `whole`, and together they may not step along any leaf more often than it has room for.
#[inline]
pub fn is_within(part: &[FlatLeaf], start: isize, whole: &mut [FlatLeaf]) -> bool {
    if size(part) == 0 || size(whole) == 0 {
        return size(part) == 0;
    }
    let Ok(start) = usize::try_from(start as i128 + lowest(part) as i128 - lowest(whole) as i128) else { return false };
    let room = runs(whole);
    part.iter().all(|leaf| leaf.extent == 1 || take_steps(room, leaf.step(), leaf.extent - 1))
        && take_steps(room, start, 1)
}

/// Whether `step` is a sum of strides that `room` can take so many `times`. The leaves lose that room.
#[inline]
fn take_steps(room: &mut [FlatLeaf], mut step: usize, times: usize) -> bool {
    for leaf in room.iter_mut().rev() {
        let digit = (step / leaf.step()).min((leaf.extent - 1) / times);
        step -= digit * leaf.step();
        leaf.extent -= digit * times;
    }
    step == 0
}

/// The same set of offsets, from the lowest on, in fewer leaves, with the shortest stride first. A
/// leaf joins the one before if it steps along it and leaves no gap, as `3:4` does `4:1` or `6:1`.
#[inline]
fn runs(leaves: &mut [FlatLeaf]) -> &mut [FlatLeaf] {
    let leaves = retain(leaves, |leaf| leaf.extent > 1 && leaf.stride != 0);
    sort_by_step(leaves);
    let mut kept = 0;
    for k in 0..leaves.len() {
        let next = leaves[k];
        match leaves[..kept].last_mut() {
            Some(run) if next.step().is_multiple_of(run.step()) && next.step() / run.step() <= run.extent => {
                run.extent += (next.extent - 1) * (next.step() / run.step());
            }
            _ => {
                leaves[kept] = next;
                kept += 1;
            }
        }
    }
    &mut leaves[..kept]
}
