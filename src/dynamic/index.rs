//! From coordinates to offsets.

use super::tree::Part;
use super::{DynLayout, DynTuple, Odometer};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use core::iter::FusedIterator;

impl DynLayout {
    /// The offset of a coordinate, with no check of its range: see
    /// [`Layout::offset`](crate::Layout::offset).
    ///
    /// # Panics
    ///
    /// If a tuple in the coordinate has another rank than the mode that it addresses.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, (2, 3)), (6, (1, 2)));
    /// assert_eq!([a.offset((1, (0, 2))), a.offset([1, 4]), a.offset(9)], [10; 3]);
    /// ```
    #[doc(alias = "crd2idx")]
    #[track_caller]
    pub fn offset(&self, coord: impl Into<DynTuple<usize>>) -> isize {
        or_panic(self.try_offset(coord))
    }

    /// [`offset`](Self::offset), with an error for a coordinate of the wrong rank.
    pub fn try_offset(&self, coord: impl Into<DynTuple<usize>>) -> Result<isize, Error> {
        locate(self.root(), &coord.into(), |leaves, index| Ok(flat::offset_of(leaves, index))).map_err(indexing)
    }

    /// Where a coordinate lies in a slice of [`cosize`](Self::cosize) elements: its offset,
    /// counted from the lowest.
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range, or of the wrong rank.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3), (-1, 2)).index((0, 0)), 1);
    /// ```
    #[track_caller]
    pub fn index(&self, coord: impl Into<DynTuple<usize>>) -> usize {
        or_panic(self.try_index(coord))
    }

    /// [`index`](Self::index), with an error in place of a panic.
    pub fn try_index(&self, coord: impl Into<DynTuple<usize>>) -> Result<usize, Error> {
        let offset = locate(self.root(), &coord.into(), flat::offset_in_range).map_err(indexing)?;
        Ok(self.origin().wrapping_add_signed(offset))
    }

    /// The offset of each index in turn.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert!(DynLayout::new((2, 3), (3, 1)).offsets().eq([0, 3, 1, 4, 2, 5]));
    /// ```
    pub fn offsets(&self) -> impl ExactSizeIterator<Item = isize> + FusedIterator + Clone + use<> {
        self.odometer()
    }

    #[inline]
    pub(crate) fn odometer(&self) -> Odometer {
        Odometer::new(self.leaves())
    }
}

fn indexing(fault: Fault) -> Error {
    fault.during(Verb::Index)
}

/// Adds up the offset that `at` gives for each integer of `coord`, in the mode that it addresses.
pub(super) fn locate(
    part: Part<'_>,
    coord: &DynTuple<usize>,
    at: fn(&[FlatLeaf], usize) -> Result<isize, Fault>,
) -> Result<isize, Fault> {
    match coord {
        DynTuple::Leaf(index) => at(part.leaves, *index),
        DynTuple::Tuple(coords) => {
            check_rank(coords.len(), part)?;
            part.modes()
                .zip(coords)
                .try_fold(0_isize, |sum, (mode, coord)| Ok(sum.wrapping_add(locate(mode, coord, at)?)))
        }
    }
}

pub(super) fn check_rank(coord_rank: usize, part: Part<'_>) -> Result<(), Fault> {
    let rank = part.rank();
    require(coord_rank == rank, Cause::CoordinateRank.of(coord_rank, rank))
}
