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

/// Checks that `b` may number the copies of a block with these `holes`. It may count backwards by
/// static strides, but among holes not in both directions.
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

/// Walks one `leaf` of `B` through the modes of `a`, and writes the piece of it that falls in
/// each. `digits` sums up, for each mode, the highest coordinate that `B`'s leaves reach there.
#[inline]
pub fn split(a: &[FlatLeaf], leaf: FlatLeaf, pieces: &mut [FlatLeaf], digits: &mut [usize]) -> Result<(), Fault> {
    let (mut extent, mut step) = (leaf.extent, leaf.step());
    for (k, mode) in a.iter().enumerate() {
        let fits = k + 1 == a.len() || extent == 1 || (extent - 1) * step < mode.extent;
        let taken = if fits {
            extent
        } else if step >= mode.extent {
            require(step.checked_rem(mode.extent) == Some(0), Cause::UnevenSplit.of(step, mode.extent))?;
            1
        } else {
            let room = mode.extent / step;
            require(mode.extent % step == 0, Cause::UnevenSplit.of(mode.extent, step))?;
            require(extent % room == 0, Cause::UnevenSplit.of(extent, room))?;
            room
        };
        pieces[k] = FlatLeaf::known(taken, scale(mode.stride, step, taken)?);
        digits[k] += (taken - 1) * step;
        extent /= taken;
        step = step.div_ceil(mode.extent.max(1));
    }
    Ok(())
}

/// [`split`], or a single piece for a leaf whose step has a digit in several modes and never
/// carries. The diagonal `3:4` of `(3,3):(3,1)` is one: each step adds 1 to both coordinates.
#[inline]
pub fn cross_or_split(
    a: &[FlatLeaf],
    leaf: FlatLeaf,
    pieces: &mut [FlatLeaf],
    digits: &mut [usize],
) -> Result<(), Fault> {
    let steps = leaf.extent.saturating_sub(1);
    let step_digits = a.iter().enumerate().scan(leaf.step(), |rest, (k, mode)| {
        let extent = if k + 1 == a.len() { usize::MAX } else { mode.extent.max(1) };
        Some(core::mem::replace(rest, *rest / extent) % extent)
    });
    let carries = |(mode, digit): (&FlatLeaf, usize)| steps * digit >= mode.extent;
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

/// Checks that the leaves of `B` can be added up without carrying from one mode into the next.
#[inline]
pub fn check_carry(a: &[FlatLeaf], digits: &[usize]) -> Result<(), Fault> {
    for k in 1..a.len() {
        let (digit, extent) = (digits[k - 1], a[k - 1].extent);
        require(digit == 0 || digit < extent, Cause::Carry.of(digit, extent))?;
    }
    Ok(())
}

/// The slots of a typed composition, and scratch space with an entry for each mode of `A`.
pub struct Composition<'a> {
    /// The leaves of the result's type, to be filled in.
    pub slots: &'a mut [FlatLeaf],
    /// How many of the slots belong to each leaf of `B`.
    pub widths: &'a [usize],
    pub pieces: &'a mut [FlatLeaf],
    pub digits: &'a mut [usize],
}

impl Composition<'_> {
    /// Composes with the modes of `a` as they stand, which gives CuTe's spelling.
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

    /// Composes again, after merging the modes of `a` that turn out to be contiguous.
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

/// How many leading modes of `a` the type of the result has stepped over for `leaf`.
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
