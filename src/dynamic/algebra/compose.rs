//! `compose`: `R(i) = A(B(i))`.

use super::coalesce::merged;
use super::operation::operation;
use super::tiler::Rule;
use crate::dynamic::DynTiler;
use crate::dynamic::tree::{Draft, Part, PerLeaf};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};
use alloc::vec::Vec;

/// Refuses a leaf that steps below offset 0, even in an empty layout.
pub fn check_forwards(leaves: &[FlatLeaf]) -> Result<(), Fault> {
    leaves
        .iter()
        .try_for_each(|leaf| require(leaf.stride >= 0 || leaf.extent <= 1, Cause::NegativeStride.of(leaf.step(), 0)))
}

/// Writes `b`, with each leaf replaced by the pieces of it that fall in the leaves `a`. The
/// positions of `b` have been checked.
pub fn trace(a: &[FlatLeaf], b: Part<'_>, out: &mut Draft) -> Result<(), Fault> {
    let a = match a {
        [] => return scale(0, b, out),
        [only] => return scale(only.stride, b, out),
        several => several,
    };
    if b.size() == 0 {
        return replace_leaves(b, out, &mut |leaf, out| split_empty(a, leaf).map(|pieces| out.push_list(&pieces)));
    }
    let (mut pieces, mut digits) = (PerLeaf::from_slice(a), PerLeaf::from_elem(0, a.len()));
    replace_leaves(b, out, &mut |leaf, out| {
        flat::cross_or_split(a, leaf, &mut pieces, &mut digits)?;
        if leaf.extent == 1 {
            // As in CuTe, it gets the stride that it would have in the last mode.
            out.push_leaf(pieces[a.len() - 1]);
        } else {
            out.push_list(flat::retain(&mut pieces, |piece| piece.extent != 1));
        }
        Ok(())
    })?;
    flat::check_carry(a, &digits)
}

/// [`trace`] through a single leaf, which has no end and so splits nothing.
fn scale(stride: isize, b: Part<'_>, out: &mut Draft) -> Result<(), Fault> {
    let first = out.leaves.len();
    out.push(b);
    for leaf in &mut out.leaves[first..] {
        leaf.stride = flat::scale(stride, leaf.step(), leaf.extent)?;
    }
    Ok(())
}

fn replace_leaves(
    part: Part<'_>,
    out: &mut Draft,
    write: &mut dyn FnMut(FlatLeaf, &mut Draft) -> Result<(), Fault>,
) -> Result<(), Fault> {
    match part.as_leaf() {
        Some(leaf) => write(leaf, out),
        None => out.push_tuple(|out| part.modes().try_for_each(|mode| replace_leaves(mode, out, write))),
    }
}

/// The pieces of a leaf of an empty `B`. There is no offset to get wrong, so what would split
/// unevenly stays whole.
fn split_empty(a: &[FlatLeaf], leaf: FlatLeaf) -> Result<Vec<FlatLeaf>, Fault> {
    let (mut extent, mut step) = (leaf.extent, leaf.step());
    let mut pieces = Vec::new();
    for (k, a_leaf) in a.iter().enumerate() {
        let is_last = k + 1 == a.len() || step == 0;
        if is_last || (extent != 1 && step < a_leaf.extent) {
            let room = if is_last { extent } else { a_leaf.extent.div_ceil(step) };
            let taken = if room < extent && extent.is_multiple_of(room) { room } else { extent };
            pieces.push(FlatLeaf::known(taken, flat::scale(a_leaf.stride, step, taken)?));
            if taken == extent {
                break;
            }
            extent /= taken;
        }
        step = step.div_ceil(a_leaf.extent.max(1));
    }
    Ok(pieces)
}

const COMPOSING: Rule = Rule {
    keeps_rest: false,
    apply: |a, b, overhang, out| {
        flat::check_positions(b.leaves, a.size(), overhang)?;
        trace(&merged(a.leaves, overhang), b, out)
    },
};

operation! {
    /// The layout that looks up the tiler's offsets in this one.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new(20, 2).compose(DynLayout::new((5, 4), (4, 1))).to_string(), "(5,4):(8,2)");
    /// ```
    #[doc(alias = "composition")]
    fn compose / try_compose(a, tiler: impl Into<DynTiler>) as Compose = COMPOSING.by_mode(a, &tiler.into())
}
