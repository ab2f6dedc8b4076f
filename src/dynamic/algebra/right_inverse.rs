//! `right_inverse`: the positions at which a layout counts 0, 1, 2, …

use super::coalesce::merged;
use crate::dynamic::DynLayout;
use crate::dynamic::tree::{Draft, Part, PerLeaf};
use crate::flat::{self, FlatLeaf};

/// The leaves of the right inverse, which may be none.
pub fn links(a: Part<'_>) -> PerLeaf<FlatLeaf> {
    let leaves = merged(a.leaves, false);
    let mut links = leaves.clone();
    let count = flat::right_inverse(&leaves, &mut links);
    links.truncate(count);
    links
}

impl DynLayout {
    /// The positions of the offsets 0, 1, 2, …, as far as they go.
    ///
    /// See [`Layout::right_inverse`](crate::Layout::right_inverse).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3), (3, 1)).right_inverse().to_string(), "(3,2):(2,1)");
    /// ```
    pub fn right_inverse(&self) -> Self {
        Self::trusted(Draft::of_list(&links(self.root())))
    }
}
