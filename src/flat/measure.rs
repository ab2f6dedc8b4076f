//! Size, span and offsets.

use super::Mode;
use crate::error::{Cause, Fault, require};

/// Checks the invariant of every layout, on which the rest of the arithmetic relies:
///
/// 1. The product of the extents that are not 0 is at most `isize::MAX`.
/// 2. So is the highest offset less the lowest, plus 1, with empty modes left out.
/// 3. No stride is `isize::MIN`.
#[inline]
pub fn validate(modes: &[Mode]) -> Result<(), Fault> {
    let (mut size, mut span) = (1_usize, 1_usize);
    let mut negatable = true;
    for mode in modes {
        let extent = mode.extent.max(1);
        size = size.saturating_mul(extent);
        span = span.saturating_add((extent - 1).saturating_mul(mode.step()));
        negatable &= mode.stride != isize::MIN;
    }
    require(negatable && size.max(span) <= isize::MAX as usize, Cause::TooLarge.fault())
}

#[inline]
pub fn size(modes: &[Mode]) -> usize {
    modes.iter().fold(1, |size, mode| size * mode.extent)
}

/// The highest offset less the lowest, plus 1; or 0 for an empty layout.
#[inline]
pub fn cosize(modes: &[Mode]) -> usize {
    if size(modes) == 0 {
        return 0;
    }
    modes.iter().fold(1, |span, mode| span + (mode.extent - 1) * mode.step())
}

/// The lowest offset, which is 0 or negative.
#[inline]
pub fn lowest(modes: &[Mode]) -> isize {
    modes.iter().fold(0, |low, mode| low + mode.extent.saturating_sub(1) as isize * mode.stride.min(0))
}

/// `stride`, taken `times` times, as the stride of a mode of `extent`.
#[inline]
pub fn scale(stride: isize, times: usize, extent: usize) -> Result<isize, Fault> {
    let product = isize::try_from(times).ok().and_then(|times| stride.checked_mul(times));
    match product {
        Some(product) if product != isize::MIN => Ok(product),
        // A mode that never takes a step can have any stride.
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
pub fn offset_of(modes: &[Mode], mut index: usize) -> isize {
    let [inner @ .., last] = modes else { return 0 };
    let mut offset = 0;
    for leaf in inner {
        // An empty layout has no offset to get wrong, and must not divide by 0.
        let extent = leaf.extent.max(1);
        offset += (index % extent) as isize * leaf.stride;
        index /= extent;
    }
    offset.wrapping_add((index as isize).wrapping_mul(last.stride))
}
