//! Tensors whose rank is known only at run time.
//!
//! They index, iterate, fill, zip and copy like any other. For the algebra, derive a new
//! `DynLayout` and lay that over the buffer.

use super::access::CoordIn;
use super::mapping::{Listed, Scratch, TypedLayout, ViewLayout, Writable};
use super::sizes::{CopyFrom, ReduceFrom, ZipWith};
use crate::dynamic::{DynLayout, INLINE_LEAVES, Odometer};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, Mode};
use crate::meta::{Internal, Sealed};
use smallvec::SmallVec;

pub struct Modes(SmallVec<[Mode; INLINE_LEAVES]>);

impl Scratch for Modes {
    fn modes(&mut self) -> &mut [Mode] {
        &mut self.0
    }
}

impl Sealed for DynLayout {}

#[diagnostic::do_not_recommend]
impl ViewLayout for DynLayout {
    type Shown = Self;
    type Scratch = Modes;
    type Walk = Odometer;
    type Len = usize;
    const STRIDED: bool = true;

    fn shown(&self) -> Self {
        self.clone()
    }

    fn scratch(&self) -> Modes {
        Modes(SmallVec::from_slice(self.leaves()))
    }

    #[inline]
    fn listed_leaves(&self) -> impl Listed {
        self.leaves()
    }

    fn compacted_leaves(&self, last_fastest: bool) -> impl ViewLayout {
        let extents: SmallVec<[usize; INLINE_LEAVES]> = self.leaves().iter().map(|leaf| leaf.extent).collect();
        if last_fastest { Self::row_major(&extents[..]) } else { Self::col_major(&extents[..]) }
    }

    fn mode_sizes(&self) -> impl Scratch {
        Modes(self.leaves_by_mode().map(|leaves| Mode::known(flat::size(leaves), 0)).collect())
    }

    fn count(&self) -> usize {
        self.size()
    }

    fn walk(&self) -> Odometer {
        self.odometer()
    }

    fn plain_offset(&self, index: usize) -> isize {
        flat::offset_of(self.leaves(), index)
    }

    fn place(&self, offset: isize) -> isize {
        offset
    }

    fn needed(&self) -> Result<usize, Fault> {
        Ok(self.cosize())
    }

    // The default would allocate a list of leaves for each index into a `HeapTensor`.
    fn origin_index(&self) -> usize {
        if self.size() == 0 { 0 } else { flat::lowest(self.leaves()).unsigned_abs() }
    }
}

impl Writable for DynLayout {}

macro_rules! checked_at_run_time {
    ($($Trait:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<Source: ViewLayout> $Trait<Source> for DynLayout {}
        #[diagnostic::do_not_recommend]
        impl<L: TypedLayout> $Trait<DynLayout> for L {}
    )*};
}

checked_at_run_time!(CopyFrom, ReduceFrom, ZipWith);

/// A single index.
impl CoordIn<DynLayout> for usize {
    fn checked_offset(self, layout: &DynLayout, _: Internal) -> Result<isize, Fault> {
        require(self < layout.size(), Cause::CoordinateRange.of(self, layout.size()))?;
        Ok(self.unchecked_offset(layout))
    }

    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        layout.plain_offset(self)
    }
}

/// An index for each top-level mode.
impl CoordIn<DynLayout> for &[usize] {
    fn checked_offset(self, layout: &DynLayout, _: Internal) -> Result<isize, Fault> {
        require(self.len() == layout.rank(), Cause::CoordinateRank.of(self.len(), layout.rank()))?;
        layout.leaves_by_mode().zip(self).try_fold(0, |offset, (leaves, &index)| {
            require(index < flat::size(leaves), Cause::CoordinateRange.of(index, flat::size(leaves)))?;
            Ok(offset + flat::offset_of(leaves, index))
        })
    }

    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        layout.leaves_by_mode().zip(self).map(|(leaves, &index)| flat::offset_of(leaves, index)).sum()
    }
}

/// An index for each top-level mode.
impl<const RANK: usize> CoordIn<DynLayout> for [usize; RANK] {
    fn checked_offset(self, layout: &DynLayout, internal: Internal) -> Result<isize, Fault> {
        self.as_slice().checked_offset(layout, internal)
    }

    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        self.as_slice().unchecked_offset(layout)
    }
}
