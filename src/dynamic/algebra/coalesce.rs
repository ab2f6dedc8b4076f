//! `coalesce`: the same function with the fewest modes.

use super::operation::operation;
use super::tiler::Rule;
use crate::dynamic::tree::{Draft, PerLeaf};
use crate::dynamic::{DynLayout, DynTiler};
use crate::flat::{self, FlatLeaf, Merge};

/// The coalesced leaves, which may be none. See [`flat::coalesce`] for `keep_last`.
pub fn merged(leaves: &[FlatLeaf], keep_last: bool) -> PerLeaf<FlatLeaf> {
    let mut merged = PerLeaf::from_slice(leaves);
    let kept = flat::coalesce(&mut merged, Merge::All, keep_last).len();
    merged.drain(..merged.len() - kept);
    merged
}

impl DynLayout {
    /// The same function, flat, with the fewest modes.
    ///
    /// See [`Layout::coalesce`](crate::Layout::coalesce).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3, 4), (1, 2, 6)).coalesce().to_string(), "24:1");
    /// ```
    pub fn coalesce(&self) -> Self {
        Self::trusted(Draft::of_list(&merged(self.leaves(), false)))
    }
}

const COALESCING: Rule = Rule {
    keeps_rest: true,
    apply: |a, _, _, out| {
        out.push_list(&merged(a.leaves, false));
        Ok(())
    },
};

operation! {
    /// [`coalesce`](Self::coalesce) within each mode that a leaf of `profile` stands for.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, (1, 6)), (1, (6, 2))).coalesce_by((1, 1)).to_string(), "(2,6):(1,2)");
    /// ```
    fn coalesce_by / try_coalesce_by(a, profile: impl Into<DynTiler>) as Coalesce = COALESCING.by_mode(a, &profile.into())
}
