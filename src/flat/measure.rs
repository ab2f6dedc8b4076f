//! Size, span and offsets.

use super::FlatLeaf;
use crate::error::{Cause, Fault, require};

/// Checks the invariant of every layout, on which the rest of the arithmetic relies:
///
/// 1. The product of the extents that are not 0 is at most `isize::MAX`.
/// 2. So is the highest offset less the lowest, plus 1, with empty leaves left out.
/// 3. No stride is `isize::MIN`.
#[inline]
pub fn validate(leaves: &[FlatLeaf]) -> Result<(), Fault> {
    let (mut size, mut span) = (1_usize, 1_usize);
    let mut negatable = true;
    for leaf in leaves {
        let extent = leaf.extent.max(1);
        size = size.saturating_mul(extent);
        span = span.saturating_add((extent - 1).saturating_mul(leaf.step()));
        negatable &= leaf.stride != isize::MIN;
    }
    require(negatable && size.max(span) <= isize::MAX as usize, Cause::TooLarge.fault())
}

#[inline]
pub fn size(leaves: &[FlatLeaf]) -> usize {
    leaves.iter().fold(1, |size, leaf| size * leaf.extent)
}

/// The highest offset less the lowest, plus 1; or 0 for an empty layout.
#[inline]
pub fn cosize(leaves: &[FlatLeaf]) -> usize {
    if size(leaves) == 0 {
        return 0;
    }
    leaves.iter().fold(1, |span, leaf| span + (leaf.extent - 1) * leaf.step())
}

/// The lowest offset, which is 0 or negative.
#[inline]
pub fn lowest(leaves: &[FlatLeaf]) -> isize {
    leaves.iter().fold(0, |low, leaf| low + leaf.extent.saturating_sub(1) as isize * leaf.stride.min(0))
}

/// `stride * times`, as the stride of a leaf of `extent`. An overflow is refused only if that leaf takes a step.
#[inline]
pub fn scale(stride: isize, times: usize, extent: usize) -> Result<isize, Fault> {
    let product = isize::try_from(times).ok().and_then(|times| stride.checked_mul(times));
    match product {
        Some(product) if product != isize::MIN => Ok(product),
        // A leaf that never takes a step can have any stride.
        _ if extent <= 1 || stride == 0 => Ok(0),
        _ => Err(Cause::TooLarge.fault()),
    }
}

/// The sum of each digit times its stride, if that fits `isize`.
#[inline]
pub fn inner_product(mut terms: impl Iterator<Item = (usize, isize)>) -> Option<isize> {
    let sum = terms.try_fold(0_i128, |sum, (digit, stride)| sum.checked_add(digit as i128 * stride as i128))?;
    isize::try_from(sum).ok()
}

/// The offset of an index. Past the end, the last leaf continues, and the arithmetic wraps.
#[inline]
pub fn offset_of(leaves: &[FlatLeaf], mut index: usize) -> isize {
    let [inner @ .., last] = leaves else { return 0 };
    let mut offset = 0;
    for leaf in inner {
        // An empty layout has no offset to get wrong, and must not divide by 0.
        let extent = leaf.extent.max(1);
        offset += (index % extent) as isize * leaf.stride;
        index /= extent;
    }
    offset.wrapping_add((index as isize).wrapping_mul(last.stride))
}

/// [`offset_of`], for an index below the size. It finds that out on the way, and multiplies the extents only to refuse.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn offset_in_range(leaves: &[FlatLeaf], index: usize) -> Result<isize, Fault> {
    let (last, inner) = leaves.split_last().unwrap_or((&FlatLeaf::UNIT, &[]));
    let split = |(offset, rest): (isize, usize), leaf: &FlatLeaf| {
        Some((offset + rest.checked_rem(leaf.extent)? as isize * leaf.stride, rest / leaf.extent))
    };
    match inner.iter().try_fold((0, index), split) {
        Some((offset, rest)) if rest < last.extent => Ok(offset + rest as isize * last.stride),
        _ => Err(Cause::CoordinateRange.of(index, size(leaves))),
    }
}
