//! Where the copies of a layout start.

use super::{FlatLeaf, retain, size, sort_by_step};
use crate::error::{Cause, Fault, require};

/// The holes between the leaves of a layout: `(2,4):(1,6)` has the hole `3:2`, and the period 24.
#[derive(Clone, Copy)]
pub struct Holes {
    /// How many holes were written.
    pub count: usize,
    /// Where the layout and its holes end.
    pub period: usize,
    /// The first offset that no copy covers, with its fault, if the strides do not divide.
    gap: Option<(usize, Fault)>,
}

/// Replaces the leaves of a layout by its holes, in rising order. Signs are ignored: a negative
/// stride covers the same pattern of offsets.
#[inline]
pub fn holes(leaves: &mut [FlatLeaf]) -> Result<Holes, Fault> {
    require(size(leaves) != 0, Cause::ZeroExtent.fault())?;
    let leaves = retain(leaves, |leaf| !leaf.is_unit() && !leaf.broadcasts());
    sort_by_step(leaves);
    let (mut end, mut gap) = (1, None);
    for leaf in leaves.iter_mut() {
        let (extent, step) = (leaf.extent, leaf.step());
        require(step >= end, Cause::Overlap.of(step, end))?;
        if gap.is_none() && step % end != 0 {
            gap = Some((step / end * end, Cause::Gaps.of(step, end)));
        }
        *leaf = FlatLeaf::known(step / end, end as isize);
        // At most twice the span, so it fits `usize`.
        end = extent * step;
    }
    Ok(Holes { count: leaves.len(), period: end, gap })
}

impl Holes {
    #[inline]
    pub fn has_gap(self) -> bool {
        self.gap.is_some()
    }

    /// The leaf `extent:period`, which follows the holes in a complement.
    #[inline]
    pub fn periods(self, extent: usize) -> Result<FlatLeaf, Fault> {
        Ok(FlatLeaf::known(extent, super::scale(1, self.period, extent)?))
    }

    /// Checks that copies of a tiler cover `0..size`, and without `overhang`, no more.
    #[inline]
    pub fn check_cover(self, size: usize, overhang: bool) -> Result<(), Fault> {
        match self.gap {
            Some((first, fault)) if first < size => Err(fault),
            _ => require(overhang || size.is_multiple_of(self.period), Cause::Ragged.of(size, self.period)),
        }
    }
}

/// How many periods of `period` a complement needs to cover the shape `target`.
///
/// As in CuTe, the shape is rounded up leaf by leaf, but never to fewer periods than cover it.
#[inline]
pub fn periods_in(target: &[FlatLeaf], period: usize) -> usize {
    let (mut count, mut left) = (1, period);
    for leaf in target {
        count *= leaf.extent.div_ceil(left);
        left = left.div_ceil(leaf.extent.max(1));
    }
    count.max(size(target).div_ceil(period))
}
