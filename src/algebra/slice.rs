//! `slice`: fixing some modes, and keeping those under a wildcard.

use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::FlatLeaf;
use crate::layout::{HasNode, IsLayout, Layout, LayoutOf, NodeOf, Spelled, layout_of, spelled};
use crate::meta::{
    Bool, Chain, Equal, Extent, False, Fine, Flat, HCons, HNil, Head, IfNode, Leaf, Match, Nat, Next, Node, One,
    Require, Sealed, SealedWith, Shape, Status, Step, Stride, Then, True, U0, U1, cause, for_each_tuple, holds, pair,
};
use crate::shape::InRange;
use core::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

/// A coordinate in which `..` or a range may stand for a mode.
pub trait Slicer: Sealed {
    /// Whether it is `..` or a range.
    type IsRange: Bool;
    /// The count of entries.
    type Width: Nat;
    /// The list of the modes of `A` under the wildcards and ranges.
    type Kept<A: Node>: Node;
    type Status<A: Node>: Status;
    /// The first refusal among the entries of a tuple, without the check of its rank.
    type EntryStatus<A: Node>: Status;

    /// The kept modes, and the offset of the others.
    fn cut<A: Node>(self, a: A) -> Result<(Self::Kept<A>, isize), Fault>;
}

#[diagnostic::do_not_recommend]
impl<E: Extent> Slicer for E {
    type IsRange = False;
    type Width = U1;
    type Kept<A: Node> = HNil;
    type Status<A: Node> = <InRange as Match>::Leaf<E, U0, A>;
    type EntryStatus<A: Node> = Fine;

    #[inline(always)]
    fn cut<A: Node>(self, a: A) -> Result<(HNil, isize), Fault> {
        InRange::leaf(self.get(), a)?;
        Ok((HNil, a.at(self.get())))
    }
}

#[diagnostic::do_not_recommend]
impl Slicer for RangeFull {
    type IsRange = True;
    type Width = U1;
    type Kept<A: Node> = One<A>;
    type Status<A: Node> = Fine;
    type EntryStatus<A: Node> = Fine;

    #[inline(always)]
    fn cut<A: Node>(self, a: A) -> Result<(One<A>, isize), Fault> {
        Ok((HCons { head: a, tail: HNil }, 0))
    }
}

/// The coordinates that `range` names in a mode of this extent.
#[inline]
pub fn range_within(range: impl RangeBounds<usize>, extent: usize) -> Result<Range<usize>, Fault> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => extent,
    };
    require(end.max(start) <= extent, Cause::CoordinateRange.of(end.max(start), extent))?;
    require(start <= end, Cause::BadRange.of(start, end))?;
    Ok(start..end)
}

macro_rules! range_slicer {
    ($($Range:ident),*) => {$(
        impl Sealed for $Range<usize> {}

        #[diagnostic::do_not_recommend]
        impl Slicer for $Range<usize> {
            type IsRange = True;
            type Width = U1;
            type Kept<A: Node> = One<Leaf<usize, Step<Head<Flat<A>>>>>;
            type Status<A: Node> = Require<Equal<A::Count, U1>, cause::RangeOfNested>;
            type EntryStatus<A: Node> = Fine;

            #[inline(always)]
            fn cut<A: Node>(self, a: A) -> Result<(Self::Kept<A>, isize), Fault> {
                let range = range_within(self, a.size())?;
                // An empty range may start at the end, where there is no offset.
                let offset = if range.is_empty() { 0 } else { a.at(range.start) };
                Ok((Node::from_leaves(&[FlatLeaf::known(range.len(), a.at(1))]), offset))
            }
        }
    )*};
}

range_slicer!(Range, RangeFrom, RangeTo, RangeInclusive, RangeToInclusive);

#[diagnostic::do_not_recommend]
impl Slicer for () {
    type IsRange = False;
    type Width = U0;
    type Kept<A: Node> = HNil;
    type Status<A: Node> = <InRange as Match>::List<U0, A>;
    type EntryStatus<A: Node> = Fine;

    #[inline(always)]
    fn cut<A: Node>(self, _: A) -> Result<(HNil, isize), Fault> {
        Ok((HNil, 0))
    }
}

macro_rules! tuple_slicer {
    ($First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$First: Slicer, $($Rest: Slicer),*> Slicer for ($First, $($Rest,)*) {
            type IsRange = False;
            type Width = Next<<($($Rest,)*) as Slicer>::Width>;
            type Kept<A: Node> = Chain<$First::Kept<A::Head>, <($($Rest,)*) as Slicer>::Kept<A::Tail>>;
            type Status<A: Node> = Then<<InRange as Match>::List<Self::Width, A>, Self::EntryStatus<A>>;
            type EntryStatus<A: Node> = Then<$First::Status<A::Head>, <($($Rest,)*) as Slicer>::EntryStatus<A::Tail>>;

            #[inline(always)]
            fn cut<A: Node>(self, a: A) -> Result<(Self::Kept<A>, isize), Fault> {
                let ($first, $($rest,)*) = self;
                let (head, head_offset) = $first.cut(a.head())?;
                let (tail, tail_offset) = ($($rest,)*).cut(a.tail())?;
                Ok((pair(head, tail).regroup(), head_offset + tail_offset))
            }
        }
    };
}

for_each_tuple!(tuple_slicer);

/// `A`, sliced by `C`. A lone wildcard or range keeps its mode as it is, and not as the only mode of a tuple.
type Cut<C, A> = IfNode<<C as Slicer>::IsRange, Head<<C as Slicer>::Kept<A>>, <C as Slicer>::Kept<A>>;

/// The bound of [`Layout::slice`].
#[diagnostic::on_unimplemented(
    message = "cannot slice: this is not a coordinate with wildcards, or generic code needs the bound `Slice`",
    label = "not known to hold",
    note = "each entry is a `usize`, a static integer from `shape!`, `..`, a range of `usize`, or a tuple of those"
)]
pub trait Slice<C>: IsLayout + SealedWith<C> {
    /// The layout in the result: see [`Sliced`].
    type Output: IsLayout;

    /// See [`Layout::slice`].
    #[inline]
    #[track_caller]
    fn slice(self, coord: C) -> (Self::Output, isize) {
        or_panic(self.try_slice(coord))
    }

    /// See [`Layout::try_slice`].
    fn try_slice(self, coord: C) -> Result<(Self::Output, isize), Error>;
}

/// The layout in the result of [`Layout::slice`].
pub type Sliced<L, C> = <L as Slice<C>>::Output;

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride, C: Slicer> Slice<C> for Layout<S, D>
where
    C::Status<NodeOf<Self>>: holds::Slice,
{
    type Output = LayoutOf<Cut<C, NodeOf<Self>>>;

    #[inline]
    fn try_slice(self, coord: C) -> Result<(Self::Output, isize), Error> {
        let (kept, offset) = coord.cut(self.node()).map_err(|fault| fault.during(Verb::Slice))?;
        Ok((layout_of::<Cut<C, NodeOf<Self>>>(kept.regroup()), offset))
    }
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// The tuple of the modes under the wildcards `..`, and the offset of the rest of `coord`.
    /// A range keeps a part of a mode that is not nested, with a run-time extent.
    ///
    /// Law: `offset + R(j)` is `A` at `coord` with its wildcards filled from `j`.
    ///
    /// # Panics
    ///
    /// If a coordinate or a range is outside its mode, or a range ends before it starts.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 8):(8, 1)).slice((2, ..)), (layout!((8):(1)), 16));
    /// let (crop, offset) = layout!((4, 8):(8, 1)).slice((2.., 1..4));
    /// assert_eq!((crop.to_string().as_str(), offset), ("(2,3):(_8,_1)", 17));
    /// ```
    #[doc(alias = "slice_and_offset")]
    #[inline]
    #[track_caller]
    pub fn slice<C, O: IsLayout>(self, coord: C) -> (Spelled<O>, isize)
    where
        Self: Slice<C, Output = O>,
    {
        or_panic(self.try_slice(coord))
    }

    /// [`slice`](Self::slice), with an error in place of a panic.
    #[inline]
    pub fn try_slice<C, O: IsLayout>(self, coord: C) -> Result<(Spelled<O>, isize), Error>
    where
        Self: Slice<C, Output = O>,
    {
        Slice::try_slice(self, coord).map(|(kept, offset)| (spelled(kept), offset))
    }
}
