//! Composition: `R(i) = A(B(i))`.

use super::{FlatLeaf, Merge, coalesce, know_all, place, refit, scale, size};
use crate::error::{Cause, Fault, require};

/// Checks that `b` gives only positions of a layout of `size`, or with `overhang`, none below 0.
#[inline]
pub fn check_positions(b: &[FlatLeaf], size: usize, overhang: bool) -> Result<(), Fault> {
    if super::size(b) == 0 {
        return Ok(());
    }
    let mut highest = 0;
    for leaf in b {
        require(leaf.stride >= 0 || leaf.extent == 1, Cause::NegativeStride.of(leaf.step(), 0))?;
        highest += (leaf.extent - 1) * leaf.step();
    }
    require(overhang || highest < size, Cause::PastEnd.of(highest, size))
}

/// Checks the tiler `b` of a product whose block has these `holes`. A negative stride in `b` must be
/// static. If the block has holes, `b` may not have both positive and negative strides.
#[inline]
pub fn check_copy_numbers(b: &[FlatLeaf], holes: &[FlatLeaf]) -> Result<(), Fault> {
    let both_ways = size(holes) > 1 && b.iter().any(|leaf| leaf.stride > 0 && leaf.extent > 1);
    let mut backwards = b.iter().filter(|leaf| leaf.stride < 0 && leaf.extent > 1 && size(b) != 0);
    if let Some(leaf) = backwards.clone().next().filter(|_| both_ways) {
        return Err(Cause::NegativeStride.of(leaf.step(), 0));
    }
    // The result has a `usize` where `b` has a run-time stride.
    require(backwards.all(|leaf| leaf.static_stride()), Cause::Unrepresentable.fault())
}

/// Walks one `leaf` of `B` through the leaves of `a`, and writes the piece of it that falls in each.
/// `digits[k]` sums up the highest coordinates that `B`'s leaves reach in `a[k]`, for [`check_carry`].
#[inline]
pub fn split(a: &[FlatLeaf], leaf: FlatLeaf, pieces: &mut [FlatLeaf], digits: &mut [usize]) -> Result<(), Fault> {
    let (mut extent, mut step) = (leaf.extent, leaf.step());
    for (k, a_leaf) in a.iter().enumerate() {
        let fits = k + 1 == a.len() || extent == 1 || (extent - 1) * step < a_leaf.extent;
        let taken = if fits {
            extent
        } else if step >= a_leaf.extent {
            require(step.checked_rem(a_leaf.extent) == Some(0), Cause::UnevenSplit.of(step, a_leaf.extent))?;
            1
        } else {
            let room = a_leaf.extent / step;
            require(a_leaf.extent % step == 0, Cause::UnevenSplit.of(a_leaf.extent, step))?;
            require(extent % room == 0, Cause::UnevenSplit.of(extent, room))?;
            room
        };
        pieces[k] = FlatLeaf::known(taken, scale(a_leaf.stride, step, taken)?);
        digits[k] += (taken - 1) * step;
        extent /= taken;
        step = step.div_ceil(a_leaf.extent.max(1));
    }
    Ok(())
}

/// [`split`], or a single piece if each step of `leaf` moves along several leaves of `a` at once and
/// never carries. The diagonal `3:4` of `(3,3):(3,1)` is one: each step adds 1 to both coordinates.
#[inline]
pub fn cross_or_split(
    a: &[FlatLeaf],
    leaf: FlatLeaf,
    pieces: &mut [FlatLeaf],
    digits: &mut [usize],
) -> Result<(), Fault> {
    let steps = leaf.extent.saturating_sub(1);
    let step_digits = a.iter().enumerate().scan(leaf.step(), |rest, (k, a_leaf)| {
        let extent = if k + 1 == a.len() { usize::MAX } else { a_leaf.extent.max(1) };
        Some(core::mem::replace(rest, *rest / extent) % extent)
    });
    let carries = |(a_leaf, digit): (&FlatLeaf, usize)| steps * digit >= a_leaf.extent;
    let [inner @ .., _] = a else { return Ok(()) };
    if steps == 0 || inner.iter().zip(step_digits.clone()).any(carries) {
        return split(a, leaf, pieces, digits);
    }
    let mut stride = 0_isize;
    for (k, digit) in step_digits.enumerate() {
        stride = stride.checked_add(scale(a[k].stride, digit, leaf.extent)?).ok_or(Cause::TooLarge.fault())?;
        digits[k] += steps * digit;
        pieces[k] = FlatLeaf::UNIT;
    }
    pieces[inner.len()] = FlatLeaf::known(leaf.extent, stride);
    Ok(())
}

/// Checks that the leaves of `B` can be added up without carrying from one leaf of `a` into the next.
#[inline]
pub fn check_carry(a: &[FlatLeaf], digits: &[usize]) -> Result<(), Fault> {
    for k in 1..a.len() {
        let (digit, extent) = (digits[k - 1], a[k - 1].extent);
        require(digit == 0 || digit < extent, Cause::Carry.of(digit, extent))?;
    }
    Ok(())
}

/// The result of a typed composition, and scratch space with an entry for each leaf of `A`.
pub struct Composition<'a> {
    /// The leaves of the result's type, to be filled in.
    pub slots: &'a mut [FlatLeaf],
    /// How many of the slots belong to each leaf of `B`.
    pub widths: &'a [usize],
    pub pieces: &'a mut [FlatLeaf],
    pub digits: &'a mut [usize],
}

impl Composition<'_> {
    /// Composes with the leaves of `a` as they stand, which gives CuTe's spelling.
    #[inline]
    pub fn by_type(&mut self, a: &[FlatLeaf], b: &[FlatLeaf]) -> Result<(), Fault> {
        require(size(b) != 0, Cause::Unrepresentable.fault())?;
        let mut start = 0;
        for (&leaf, &width) in b.iter().zip(self.widths) {
            split(a, leaf, self.pieces, self.digits)?;
            place(&mut self.slots[start..start + width], self.pieces, skipped(a, leaf))?;
            start += width;
        }
        check_carry(a, self.digits)
    }

    /// For when `by_type` fails: merges the leaves of `a` that turn out to be contiguous, and composes again.
    #[cold]
    #[inline]
    pub fn by_value(&mut self, a: &mut [FlatLeaf], b: &[FlatLeaf], overhang: bool) -> Result<(), Fault> {
        let a: &[FlatLeaf] = match coalesce(know_all(a), Merge::All, overhang) {
            [] => &[FlatLeaf::UNIT],
            a => a,
        };
        self.digits.fill(0);
        let mut start = 0;
        for (&leaf, &width) in b.iter().zip(self.widths) {
            let slots = &mut self.slots[start..start + width];
            start += width;
            if size(b) == 0 {
                // An empty result has no offset to get wrong: only its extents matter.
                let fixed = slots.iter().filter(|slot| slot.static_extent).fold(1, |n, slot| n * slot.extent);
                let mut rest = leaf.extent / fixed.max(1);
                for slot in slots.iter_mut().filter(|slot| !slot.static_extent) {
                    slot.extent = core::mem::replace(&mut rest, 1);
                }
                continue;
            }
            let pieces = &mut self.pieces[..a.len()];
            cross_or_split(a, leaf, pieces, self.digits)?;
            refit(slots, pieces)?;
        }
        check_carry(a, self.digits)
    }
}

/// How many leading leaves of `a` the static stride of `leaf` steps over. The result's type has no slot for them.
#[inline]
fn skipped(a: &[FlatLeaf], leaf: FlatLeaf) -> usize {
    let mut step = if leaf.static_stride() { leaf.step() } else { 0 };
    let mut count = 0;
    while count + 1 < a.len() && a[count].static_extent && (1..=step).contains(&a[count].extent) {
        step /= a[count].extent;
        count += 1;
    }
    count
}
