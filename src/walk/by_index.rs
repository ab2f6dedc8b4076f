//! Walking layouts that share no loops, such as `(2,3):(1,4)` and `(3,2):(1,4)`.

use super::loops::Loop;
use super::nest::take_merged;
use super::panel::Panel;
use crate::flat::{self, FlatLeaf};
use core::ops::Range;

/// Panels of one row that together visit the `indices` of up to `N` layouts, in order. A row ends
/// wherever one of the layouts reaches the end of its first leaf.
#[inline]
pub fn runs_by_index<const N: usize>(
    layouts: &[&[FlatLeaf]],
    mut indices: Range<usize>,
) -> impl Iterator<Item = Panel<N>> {
    core::iter::from_fn(move || {
        if indices.is_empty() {
            return None;
        }
        let mut run = Panel { start: [0; N], row: Loop { extent: indices.len(), strides: [0; N] }, rows: Loop::ONCE };
        for (k, &leaves) in layouts.iter().enumerate() {
            let first = take_merged(&mut { leaves });
            run.row.extent = run.row.extent.min(first.extent - indices.start % first.extent);
            (run.start[k], run.row.strides[k]) = (flat::offset_of(leaves, indices.start), first.stride);
        }
        indices.start += run.row.extent;
        Some(run)
    })
}
