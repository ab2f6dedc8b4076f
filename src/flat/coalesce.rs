//! Merging neighbours that continue each other.

use super::FlatLeaf;

/// Which merges a coalesce makes. Both look only at what is static.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// Every one that is certain.
    All,
    /// Never merges a static extent into a run-time one after it, since later steps need it to stay static.
    KeepStatic,
}

/// Coalesces in place, from the right, and returns what is left: possibly nothing.
///
/// With `keep_last`, a last leaf of extent 1 stays, since its stride tells how to go past the end.
#[inline]
pub fn coalesce(leaves: &mut [FlatLeaf], merge: Merge, keep_last: bool) -> &mut [FlatLeaf] {
    let end = leaves.len();
    let mut start = end;
    for k in (0..end).rev() {
        let leaf = leaves[k];
        if leaf.is_unit() && !(keep_last && start == end) {
            continue;
        }
        match leaves.get_mut(start) {
            Some(next) if continues(leaf, *next) && (merge == Merge::All || next.static_extent) => {
                let static_extent = (leaf.static_extent && next.static_extent) || empty(leaf) || empty(*next);
                *next = FlatLeaf { extent: leaf.extent * next.extent, static_extent, ..leaf };
            }
            _ => {
                start -= 1;
                leaves[start] = leaf;
            }
        }
    }
    &mut leaves[start..]
}

#[inline(always)]
fn empty(leaf: FlatLeaf) -> bool {
    leaf.static_extent && leaf.extent == 0
}

/// Whether it is certain that `next` starts where `leaf` ends.
#[inline(always)]
fn continues(leaf: FlatLeaf, next: FlatLeaf) -> bool {
    let end_is_static = (leaf.static_extent && leaf.static_stride()) || leaf.broadcasts() || empty(leaf);
    end_is_static && next.static_stride() && leaf.stride.checked_mul(leaf.extent as isize) == Some(next.stride)
}

/// Gives each leaf with a static stride of 0 the extent 1.
#[inline]
pub fn filter_zeros(leaves: &mut [FlatLeaf]) -> &mut [FlatLeaf] {
    for leaf in leaves.iter_mut().filter(|leaf| leaf.broadcasts()) {
        *leaf = FlatLeaf::UNIT;
    }
    leaves
}

/// Keeps the leaves with a static stride of 0. Each gets the product of the extents before it as its stride.
#[inline]
pub fn nullspace(leaves: &mut [FlatLeaf]) -> &mut [FlatLeaf] {
    let (mut position, mut kept) = (1, 0);
    for k in 0..leaves.len() {
        let leaf = leaves[k];
        if leaf.broadcasts() {
            leaves[kept] = FlatLeaf { stride: position as isize, ..leaf };
            kept += 1;
        }
        position *= leaf.extent;
    }
    &mut leaves[..kept]
}
