//! Tensors whose rank is known only at run time.
//!
//! They index, iterate, fill, zip and copy like any other.

use super::access::CoordIn;
use super::mapping::{Listed, Movable, Scratch, TypedLayout, ViewLayout, Writable};
use super::sizes::{CopyFrom, ReduceFrom, ZipWith};
use crate::dynamic::{DynLayout, Odometer, PerLeaf};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::Layout;
use crate::meta::{Internal, Sealed};

pub struct DynLeaves(PerLeaf<FlatLeaf>);

impl Scratch for DynLeaves {
    fn list_mut(&mut self) -> &mut [FlatLeaf] {
        &mut self.0
    }
}

/// The sizes of a layout's modes. A flat layout lends its leaves, since to list them takes as long as a small copy.
enum ModeSizes<'a> {
    Flat(&'a [FlatLeaf]),
    Nested(PerLeaf<FlatLeaf>),
}

impl Listed for ModeSizes<'_> {
    #[inline]
    fn list(&self) -> &[FlatLeaf] {
        match self {
            Self::Flat(leaves) => leaves,
            Self::Nested(sizes) => sizes,
        }
    }
}

#[inline(never)]
fn nested_sizes(layout: &DynLayout) -> ModeSizes<'_> {
    ModeSizes::Nested(layout.leaves_by_mode().map(|leaves| FlatLeaf::known(flat::size(leaves), 0)).collect())
}

impl Sealed for DynLayout {}

#[diagnostic::do_not_recommend]
impl ViewLayout for DynLayout {
    type Shown = Self;
    type COrder = Self;
    type Scratch = DynLeaves;
    type Walk = Odometer;
    type Placing = Layout<typenum::U1, typenum::U0>;
    type Len = usize;
    const STRIDED: bool = true;

    fn shown(&self) -> Self {
        self.clone()
    }

    fn scratch(&self) -> DynLeaves {
        DynLeaves(PerLeaf::from_slice(self.leaves()))
    }

    #[inline]
    fn listed_leaves(&self) -> impl Listed {
        self.leaves()
    }

    fn compacted_leaves(&self, last_fastest: bool) -> impl ViewLayout {
        Self::compact(self.leaves().iter().map(|leaf| leaf.extent), last_fastest)
    }

    fn c_order(&self) -> Self {
        Self::compact(self.leaves_by_mode().map(flat::size), true)
    }

    #[inline]
    fn mode_sizes(&self) -> impl Listed {
        if self.is_flat() { ModeSizes::Flat(self.leaves()) } else { nested_sizes(self) }
    }

    #[inline]
    fn count(&self) -> usize {
        self.size()
    }

    #[inline(always)]
    fn walk(&self) -> Odometer {
        self.odometer()
    }

    fn plain_offset(&self, index: usize) -> isize {
        flat::offset_of(self.leaves(), index)
    }

    #[inline]
    fn place(&self, offset: isize) -> isize {
        offset
    }

    #[inline(always)]
    fn placing(&self) -> Self::Placing {
        Layout::default()
    }

    fn needed(&self) -> Result<usize, Fault> {
        Ok(self.cosize())
    }

    #[inline]
    fn origin_index(&self) -> usize {
        self.origin()
    }
}

impl Writable for DynLayout {}
impl Movable for DynLayout {}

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
    #[inline]
    fn checked_offset(self, layout: &DynLayout, _: Internal) -> Result<isize, Fault> {
        flat::offset_in_range(layout.leaves(), self)
    }

    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        layout.plain_offset(self)
    }
}

/// An index for each top-level mode.
impl CoordIn<DynLayout> for &[usize] {
    #[inline(always)]
    fn checked_offset(self, layout: &DynLayout, _: Internal) -> Result<isize, Fault> {
        match layout.flat_leaves(self.len()) {
            Some(leaves) => offset_in_leaves(leaves, self),
            None => offset_in_modes(layout, self),
        }
    }

    #[inline(always)]
    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        if layout.is_flat() {
            layout.leaves().iter().zip(self).map(|(leaf, &index)| index as isize * leaf.stride).sum()
        } else {
            layout.leaves_by_mode().zip(self).map(|(leaves, &index)| flat::offset_of(leaves, index)).sum()
        }
    }
}

#[inline(always)]
fn offset_in_leaves(leaves: &[FlatLeaf], coord: &[usize]) -> Result<isize, Fault> {
    let mut offset = 0;
    for (leaf, &index) in leaves.iter().zip(coord) {
        require(index < leaf.extent, Cause::CoordinateRange.of(index, leaf.extent))?;
        offset += index as isize * leaf.stride;
    }
    Ok(offset)
}

/// This and all that it calls are `inline`, so that the compiler sees that they keep no pointer to the layout. It must
/// otherwise assume that writing an element changes the layout, and reloads that for each index, in flat layouts too.
#[cold]
#[inline]
fn offset_in_modes(layout: &DynLayout, coord: &[usize]) -> Result<isize, Fault> {
    let rank = layout.rank();
    require(coord.len() == rank, Cause::CoordinateRank.of(coord.len(), rank))?;
    // Few flat layouts come here. But without this arm, the compiler inlines the loops below and fails to move them out of a flat layout's loop.
    if layout.is_flat() {
        return offset_in_leaves(layout.leaves(), core::hint::black_box(coord));
    }
    let mut offset = 0;
    // Were this unrolled for a constant rank, it would use the layout more often than the compiler cares to follow.
    for (leaves, &index) in layout.leaves_by_mode().zip(core::hint::black_box(coord)) {
        offset += flat::offset_in_range(leaves, index)?;
    }
    Ok(offset)
}

/// An index for each top-level mode.
impl<const RANK: usize> CoordIn<DynLayout> for [usize; RANK] {
    #[inline(always)]
    fn checked_offset(self, layout: &DynLayout, _: Internal) -> Result<isize, Fault> {
        match layout.flat_leaves(RANK) {
            Some(leaves) => offset_in_leaves(leaves, &self),
            // Only this copy of the coordinate needs an address, so the other arm's stays in registers.
            None => offset_in_modes(layout, &self.map(|index| index)),
        }
    }

    #[inline(always)]
    fn unchecked_offset(self, layout: &DynLayout) -> isize {
        self.as_slice().unchecked_offset(layout)
    }
}
