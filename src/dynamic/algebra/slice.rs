//! `slice`: fixing some modes, and keeping those under a wildcard.

use crate::dynamic::index::check_rank;
use crate::dynamic::tree::{Draft, Part};
use crate::dynamic::{DynLayout, DynTuple};
use crate::error::{Error, Fault, Verb, or_panic};
use crate::flat::offset_in_range;

/// Writes the modes under the wildcards, and returns the offset of the others.
fn cut(a: Part<'_>, coord: &DynTuple<Option<usize>>, kept: &mut Draft) -> Result<isize, Fault> {
    match coord {
        DynTuple::Leaf(Some(index)) => offset_in_range(a.leaves, *index),
        DynTuple::Leaf(None) => {
            kept.push(a);
            Ok(0)
        }
        DynTuple::Tuple(coords) => {
            check_rank(coords.len(), a)?;
            a.modes().zip(coords).map(|(mode, coord)| cut(mode, coord, kept)).sum()
        }
    }
}

impl DynLayout {
    /// The tuple of the modes under the wildcards `..`, and the offset of the rest of `coord`.
    ///
    /// See [`Layout::slice`](crate::Layout::slice).
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range, or of the wrong rank.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let (row, offset) = DynLayout::row_major((4, 8)).slice((2, ..));
    /// assert_eq!((row.to_string().as_str(), offset), ("(8):(1)", 16));
    /// ```
    #[doc(alias = "slice_and_offset")]
    #[track_caller]
    pub fn slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> (Self, isize) {
        or_panic(self.try_slice(coord))
    }

    /// [`slice`](Self::slice), with an error in place of a panic.
    pub fn try_slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> Result<(Self, isize), Error> {
        let coord = coord.into();
        if coord == DynTuple::Leaf(None) {
            // A lone wildcard keeps the layout as it is, and not as the only mode of a tuple.
            return Ok((self.clone(), 0));
        }
        let mut kept = Draft::new();
        let offset =
            kept.push_tuple(|kept| cut(self.root(), &coord, kept)).map_err(|fault| fault.during(Verb::Slice))?;
        Ok((Self::trusted(kept), offset))
    }
}
