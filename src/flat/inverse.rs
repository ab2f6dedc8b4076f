//! Inverses, and what two layouts have in common. The inputs are coalesced.

use super::{FlatLeaf, size};
use crate::error::{Cause, Fault, require};

/// The first leaf of `a` with the static `stride`. Its stride becomes its position: the product of the
/// extents before it.
#[inline]
fn position_of(a: &[FlatLeaf], stride: usize) -> Option<FlatLeaf> {
    let mut position = 1;
    for leaf in a {
        if leaf.static_stride() && leaf.stride == stride as isize {
            return Some(FlatLeaf { stride: position as isize, ..*leaf });
        }
        position *= leaf.extent.max(1);
    }
    None
}

/// Writes the right inverse, and returns its length. It chains the leaf of stride 1, then the leaf
/// whose stride is the product of the extents chained so far, and so on.
#[inline]
pub fn right_inverse(a: &[FlatLeaf], out: &mut [FlatLeaf]) -> usize {
    if a.iter().any(|leaf| leaf.static_extent && leaf.extent == 0) {
        out[0] = FlatLeaf::known(0, 0);
        return 1;
    }
    let mut reached = 1;
    for (k, slot) in out[..a.len()].iter_mut().enumerate() {
        let Some(link) = position_of(a, reached) else { return k };
        *slot = link;
        if !link.static_extent {
            return k + 1;
        }
        reached *= link.extent;
    }
    a.len()
}

/// Writes the left inverse, and returns its length: one more than the leaves that do not
/// broadcast. `out` is that long or longer.
#[inline]
pub fn left_inverse(a: &[FlatLeaf], out: &mut [FlatLeaf]) -> Result<usize, Fault> {
    require(size(a) != 0, Cause::ZeroExtent.fault())?;
    // Starts from a made-up leaf of stride 1, which takes the offsets below the shortest stride.
    let (mut previous, mut position, mut end) = (FlatLeaf::known(size(a), 1), 0, 1);
    let mut done = None;
    let mut count = 0;
    loop {
        let waiting = (0..a.len()).filter(|&k| !a[k].broadcasts()).map(|k| (a[k].step(), k));
        let Some((step, k)) = waiting.filter(|&key| Some(key) > done).min() else { break };
        require(a[k].stride >= 0, Cause::NegativeStride.of(step, 0))?;
        require(step >= end, Cause::Overlap.of(step, end))?;
        require(step % previous.step() == 0, Cause::StrideNotMultiple.of(step, previous.step()))?;
        out[count] = FlatLeaf::known(step / previous.step(), position);
        (previous, position, end) = (a[k], size(&a[..k]) as isize, a[k].extent * step);
        done = Some((step, k));
        count += 1;
    }
    out[count] = FlatLeaf::known(previous.extent, position);
    Ok(count + 1)
}

/// Cuts `chain`, the right inverse of some layout, down to the part that also inverts `a`, and
/// returns its length. Every leaf is known.
#[cfg(feature = "alloc")]
#[inline]
pub fn common_chain(a: &[FlatLeaf], chain: &mut [FlatLeaf]) -> usize {
    let mut reached = 1;
    for (k, link) in chain.iter_mut().enumerate() {
        let at_link = (0..a.len()).find(|&j| size(&a[..j]) as isize == link.stride && a[j].stride == reached);
        let Some(j) = at_link else { return k };
        if a[j].extent != link.extent {
            link.extent = link.extent.min(a[j].extent);
            return k + 1;
        }
        reached *= link.extent as isize;
    }
    chain.len()
}
