//! Column-major and row-major layouts.

use crate::dynamic::shape::bare;
use crate::dynamic::tree::{Draft, PerLeaf};
use crate::dynamic::{DynLayout, DynTuple};
use crate::error::{Error, Verb, or_panic};
use crate::flat::{self, FlatLeaf};
use core::cmp::Reverse;

/// Gives the leaves compact strides in the order of `key`, as [`flat::compact`] does.
#[inline(always)]
pub fn packed<K: Ord>(mut tree: Draft, key: impl Fn(usize, FlatLeaf) -> Option<K>) -> Draft {
    flat::compact(&PerLeaf::from_slice(&tree.leaves), &mut tree.leaves, key);
    tree
}

impl DynLayout {
    /// The compact layout whose first leaf runs fastest.
    ///
    /// See [`col_major`](crate::col_major).
    ///
    /// # Panics
    ///
    /// If the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::col_major((2, 3)).to_string(), "(2,3):(1,2)");
    /// ```
    #[doc(alias = "LayoutLeft")]
    #[track_caller]
    pub fn col_major(shape: impl Into<DynTuple<usize>>) -> Self {
        or_panic(Self::try_col_major(shape))
    }

    /// [`col_major`](Self::col_major), with an error if the size does not fit `isize`.
    pub fn try_col_major(shape: impl Into<DynTuple<usize>>) -> Result<Self, Error> {
        Self::checked(bare(&shape.into()).map(|tree| packed(tree, |k, _| Some(k))), Verb::Build)
    }

    /// The compact layout whose last leaf runs fastest.
    ///
    /// See [`row_major`](crate::row_major).
    ///
    /// # Panics
    ///
    /// If the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::row_major((2, 3)).to_string(), "(2,3):(3,1)");
    /// ```
    #[doc(alias = "LayoutRight")]
    #[track_caller]
    pub fn row_major(shape: impl Into<DynTuple<usize>>) -> Self {
        or_panic(Self::try_row_major(shape))
    }

    /// [`row_major`](Self::row_major), with an error if the size does not fit `isize`.
    pub fn try_row_major(shape: impl Into<DynTuple<usize>>) -> Result<Self, Error> {
        Self::checked(bare(&shape.into()).map(|tree| packed(tree, |k, _| Some(Reverse(k)))), Verb::Build)
    }
}
