//! The products: copies of the block `A`, arranged as `B` says.

use super::complement::Survey;
use super::compose::trace;
use super::operation::operation;
use super::tiler::Rule;
use crate::dynamic::DynTiler;
use crate::dynamic::tree::{Draft, Part};
use crate::error::Fault;
use crate::flat::{self, FlatLeaf};

/// Writes the starts of the copies of `a` that `b` picks.
pub fn pick(a: Part<'_>, b: Part<'_>, out: &mut Draft) -> Result<(), Fault> {
    let Survey { holes, hole_leaves: mut copies } = Survey::of(a.leaves)?;
    flat::check_copy_numbers(b.leaves, &copies)?;
    // A period beyond `isize` matters only if `b` steps into a second one, and then the longest
    // stride makes the span too large as well.
    copies.push(FlatLeaf::known(1, isize::try_from(holes.period).unwrap_or(isize::MAX)));
    let mut first = out.leaves.len();
    trace(&copies, b, out)?;
    // The pieces of each leaf that counts backwards are turned round. Their extents multiply to its own.
    for leaf in b.leaves.iter().filter(|_| b.size() != 0) {
        let mut left = leaf.extent;
        for piece in &mut out.leaves[first..] {
            if leaf.stride < 0 && leaf.extent > 1 {
                piece.stride = -piece.stride;
            }
            (first, left) = (first + 1, left / piece.extent);
            if left == 1 {
                break;
            }
        }
    }
    Ok(())
}

const MULTIPLYING: Rule = Rule {
    keeps_rest: true,
    apply: |a, b, _, out| {
        out.push_tuple(|out| {
            out.push(a);
            pick(a, b, out)
        })
    },
};

operation! {
    /// Repeats this layout as the tiler says: the result is `(within a copy, which copy)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 6));
    /// assert_eq!(a.logical_product((3, 2)).to_string(), "((2,3),(2,2)):((1,2),(6,1))");
    /// ```
    fn logical_product / try_logical_product(a, tiler: impl Into<DynTiler>) as Multiply = MULTIPLYING.by_mode(a, &tiler.into())
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((a0, a1), (b0, b1))`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 6));
    /// assert_eq!(a.zipped_product((3, 2)).to_string(), "((2,2),(3,2)):((1,6),(2,1))");
    /// ```
    fn zipped_product / try_zipped_product(a, tiler: impl Into<DynTiler>) as Multiply = MULTIPLYING.zipped(a, &tiler.into())
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((a0, a1), b0, b1)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 2), (1, 6)).tiled_product((3, 2)).to_string(), "((2,2),3,2):((1,6),2,1)");
    /// ```
    fn tiled_product / try_tiled_product(a, tiler: impl Into<DynTiler>) as Multiply = MULTIPLYING.tiled(a, &tiler.into())
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `(a0, a1, b0, b1)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 2), (1, 6)).flat_product((3, 2)).to_string(), "(2,2,3,2):(1,6,2,1)");
    /// ```
    fn flat_product / try_flat_product(a, tiler: impl Into<DynTiler>) as Multiply = MULTIPLYING.flattest(a, &tiler.into())
}
