//! The run of offsets 0, 1, 2, … that two layouts have at the same positions.

use super::coalesce::merged;
use super::right_inverse::links;
use crate::dynamic::DynLayout;
use crate::dynamic::tree::{Draft, Part};
use crate::flat;

fn common(a: Part<'_>, b: Part<'_>) -> Draft {
    let mut chain = links(b);
    let count = flat::common_chain(&merged(a.leaves, false), &mut chain);
    Draft::of_list(&chain[..count])
}

impl DynLayout {
    /// The positions at which both layouts count 0, 1, 2, ….
    ///
    /// See [`Layout::max_common_layout`](crate::Layout::max_common_layout).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((8, 6), (1, 8));
    /// assert_eq!(a.max_common_layout(DynLayout::new((8, 6), (1, 10))).to_string(), "8:1");
    /// ```
    pub fn max_common_layout(&self, other: impl Into<Self>) -> Self {
        Self::trusted(common(self.root(), other.into().root()))
    }

    /// The size of [`max_common_layout`](Self::max_common_layout).
    ///
    /// See [`Layout::max_common_vector`](crate::Layout::max_common_vector).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).max_common_vector(DynLayout::new((8, 6), (1, 10))), 8);
    /// ```
    pub fn max_common_vector(&self, other: impl Into<Self>) -> usize {
        self.max_common_layout(other).size()
    }
}
