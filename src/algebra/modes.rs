//! Picking and grouping top-level modes.

use super::operation::{Operation, operation};
use crate::error::{Fault, Verb};
use crate::layout::{CanTake, Holder, IsLayout, Layout, LayoutOf, NodeOf, Spelled, derive, layout_of, spelled};
use crate::meta::{
    And, Argument, Array, ArrayOf, AtMost, Bare, Below, Chain, Count, Extent, False, Fine, First, Fold, FoldLeft,
    HCons, HNil, Head, INTERNAL, IfNode, Int, IsNil, Leaf, Map, MapStatus, Mapped, Modes, Named, Nat, NatOfArgument,
    Node, Not, Nth, Rank, RefuseIf, Require, Same, Sealed, SealedWith, Shape, Skip, Status, StatusOf, Stride, Then, U0,
    Unit, cause, given, holds,
};

/// Replaces a mode number by that mode of `A`.
pub struct ModeOfNode<A>(A);

impl<A: Node> Map for ModeOfNode<A> {
    type Out<I: Extent, D: Int> = Head<A::Skip<I::Nat>>;
    type Status<I: Extent, D: Int> =
        Then<Require<I::Known, cause::RunTimeMode>, Require<Below<I, A::Rank>, cause::ModeRange, I, A::Rank>>;
}

/// Replaces a mode number by the modes of `A` before it.
pub struct ModesBefore<A>(A);

impl<A: Node> Map for ModesBefore<A> {
    type Out<I: Extent, D: Int> = A::First<I::Nat>;
    type Status<I: Extent, D: Int> = Fine;
}

macro_rules! mode_at {
    ($($Supertrait:path)?) => {
        /// The bound of [`Layout::mode`].
        #[diagnostic::on_unimplemented(
            message = "cannot select: generic code needs the bound `ModeAt`",
            label = "not known to hold",
            note = "in generic code, add a `where` clause with `strida::ModeAt`, so that each caller is checked"
        )]
        pub trait ModeAt<const I: usize>: IsLayout $(+ $Supertrait)? {
            /// The result: see [`ModeOf`].
            type Output: IsLayout;

            #[doc(hidden)]
            fn mode_at(self) -> Self::Output;
        }
    };
}

// With the supertrait, the old solver could not read a `where` clause on a computed layout.
#[cfg(not(next_solver))]
mode_at!();
#[cfg(next_solver)]
mode_at!(AnyMode<I, ModeOrUnit = <Self as ModeAt<I>>::Output>);

/// [`ModeOf`], but `1:0` for a mode out of range, so that it always exists. Signatures name this, because for a
/// result that does not exist, the next solver reports a second error, or says that the method is missing.
#[cfg(next_solver)]
pub trait AnyMode<const I: usize> {
    type ModeOrUnit: IsLayout;
}

#[cfg(next_solver)]
impl<L: IsLayout, const I: usize> AnyMode<I> for L
where
    Argument<I>: Named,
{
    type ModeOrUnit = LayoutOf<Head<Skip<NodeOf<L>, NatOfArgument<I>>>>;
}

#[cfg(next_solver)]
pub type SpelledMode<L, const I: usize> = Spelled<<L as AnyMode<I>>::ModeOrUnit>;
#[cfg(not(next_solver))]
pub type SpelledMode<L, const I: usize> = Spelled<ModeOf<L, I>>;

/// The result of [`Layout::mode`].
pub type ModeOf<L, const I: usize> = <L as ModeAt<I>>::Output;

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride, const I: usize> ModeAt<I> for Layout<S, D>
where
    Argument<I>: Named,
    <ModeOfNode<NodeOf<Self>> as Map>::Status<NatOfArgument<I>, U0>: holds::ModeAt,
{
    type Output = LayoutOf<Head<Skip<NodeOf<Self>, NatOfArgument<I>>>>;

    #[inline]
    fn mode_at(self) -> Self::Output {
        let node = self.shape().zip(self.stride());
        layout_of::<Nth<NodeOf<Self>, NatOfArgument<I>>>(node.modes_from::<NatOfArgument<I>, _>())
    }
}

/// Gives every [`IsLayout`] the method [`Layout::mode`].
pub trait Modal: IsLayout {
    /// See [`Layout::mode`].
    #[inline]
    fn mode<const I: usize>(self) -> SpelledMode<Self, I>
    where
        Self: ModeAt<I>,
    {
        spelled(self.mode_at())
    }
}

impl<L: IsLayout> Modal for L {}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// Top-level mode `I`, as a layout of its own. A bare integer is its own mode 0.
    ///
    /// Law: `R(i)` is `A` at the coordinate that has `i` in mode `I`, and 0 in the others. A mode
    /// that `A` does not have is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, (3, 6)):(1, (4, 12))).mode::<1>(), layout!((3, 6):(4, 12)));
    /// ```
    #[doc(alias = "layout", alias = "get")]
    #[inline]
    pub fn mode<const I: usize>(self) -> SpelledMode<Self, I>
    where
        Self: ModeAt<I>,
    {
        spelled(self.mode_at())
    }
}

/// Refuses mode numbers that name a mode twice.
pub type NoneTwice<I> = StatusOf<FoldLeft<Bare<I>, Distinct<HNil, Fine>>>;

/// Compares each mode number with those `Seen` before it.
pub struct Distinct<Seen, St>(Seen, St);

impl<Seen: Node, St: Status> Fold for Distinct<Seen, St> {
    type Take<I: Extent, D: Int> = Distinct<HCons<Leaf<I, D>, Seen>, Then<St, MapStatus<Seen, OtherThan<I>>>>;
    type Out = HNil;
    type Status = St;
}

pub struct OtherThan<I>(I);

impl<I: Extent> Map for OtherThan<I> {
    type Out<J: Extent, D: Int> = Unit;
    type Status<J: Extent, D: Int> = RefuseIf<Same<I, J>, cause::RepeatedMode, I>;
}

pub struct Selecting;

type Numbers<I> = Modes<Bare<I>>;

impl<I: Shape> Operation<I> for Selecting {
    // Only a repeated mode can enlarge the layout. So generic code can permute modes with no bound on their sizes.
    type Grows = Not<<NoneTwice<I> as Status>::IsFine>;
    type Out<A: Node> = Mapped<Numbers<I>, ModeOfNode<A>>;
    type Status<A: Node> = MapStatus<Numbers<I>, ModeOfNode<A>>;

    #[inline]
    fn run<A: Node>(a: A, _: I) -> Result<Self::Out<A>, Fault> {
        let mut starts = ArrayOf::<usize, Count<Numbers<I>>>::filled(0);
        let mut widths = starts;
        Numbers::<I>::widths::<ModesBefore<A>>(starts.slice_mut());
        Numbers::<I>::widths::<ModeOfNode<A>>(widths.slice_mut());
        let (leaves, mut out) = (a.leaves(), Self::Out::<A>::blank().leaves());
        let mut end = 0;
        for (&start, &width) in starts.slice().iter().zip(widths.slice()) {
            out.slice_mut()[end..end + width].copy_from_slice(&leaves.slice()[start..start + width]);
            end += width;
        }
        Ok(Node::from_leaves(out.slice()))
    }
}

operation! {
    /// The tuple of the modes with these static numbers, in this order.
    ///
    /// Law: mode `k` of `R` is mode `modes[k]` of `A`. A number may repeat, and one that is run-time
    /// or out of range is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 3, 5):(1, 2, 6)).select(shape!(2, 0)), layout!((5, 2):(6, 1)));
    /// ```
    #[doc(alias = "permute", alias = "transpose")]
    fn select / try_select(modes: I is Shape) -> Selected where Select by Selecting
}

/// The pair `(begin, end)` that names the modes `begin..end`.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as a range of modes",
    label = "not a pair of mode numbers",
    note = "write the modes `1..3` as `shape!(1, 3)`"
)]
pub trait ModeSpan: Sealed {
    type Begin: Nat;
    type End: Nat;
}

#[diagnostic::do_not_recommend]
impl<Begin: Nat, End: Nat> ModeSpan for (Begin, End) {
    type Begin = Begin;
    type End = End;
}

/// The list of the modes of `A` in the range `R`.
type Within<A, R> = Skip<First<A, <R as ModeSpan>::End>, <R as ModeSpan>::Begin>;
type SpanStatus<A, Begin, End> = Require<And<AtMost<Begin, End>, AtMost<End, Rank<A>>>, cause::BadModeSpan, Begin, End>;

pub struct Taking;

impl<R: ModeSpan> Operation<R> for Taking {
    type Grows = False;
    type Out<A: Node> = Within<A, R>;
    type Status<A: Node> = SpanStatus<A, R::Begin, R::End>;

    #[inline]
    fn run<A: Node>(a: A, _: R) -> Result<Self::Out<A>, Fault> {
        Ok(a.modes_from::<R::Begin, _>())
    }
}

operation! {
    /// The tuple of the modes `begin..end`, given as `shape!(begin, end)`.
    ///
    /// Law: mode `k` of `R` is mode `begin + k` of `A`. A range outside the rank is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 3, 5):(1, 2, 6)).take(shape!(1, 3)), layout!((3, 5):(2, 6)));
    /// ```
    fn take / try_take(range: R is ModeSpan) -> Taken where Take by Taking
}

/// [`Layout::take`] for a shape, a layout, a view or a tensor.
///
/// # Panics
///
/// If a view or a tensor is empty, and the modes that are taken are not.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(take(shape!(2, 3, 5), shape!(0, 2)), shape!(2, 3));
/// ```
#[inline]
#[track_caller]
pub fn take<X: CanTake<Layout = L, Holder = H>, R, L, H, O>(x: X, range: R) -> H::With<O>
where
    L: Take<R, Output = O>,
    H: Holder,
    O: IsLayout,
{
    derive(x.parts(INTERNAL), Verb::Take, |layout| layout.take(range))
}

pub struct Grouping;

impl<R: ModeSpan> Operation<R> for Grouping {
    type Grows = False;
    // As in CuTe, an empty range adds no mode.
    type Out<A: Node> =
        Chain<A::First<R::Begin>, IfNode<IsNil<Within<A, R>>, A::Skip<R::End>, HCons<Within<A, R>, A::Skip<R::End>>>>;
    type Status<A: Node> = SpanStatus<A, R::Begin, R::End>;

    #[inline]
    fn run<A: Node>(a: A, _: R) -> Result<Self::Out<A>, Fault> {
        Ok(a.regroup())
    }
}

operation! {
    /// Nests the modes `begin..end`, given as `shape!(begin, end)`, into one.
    ///
    /// Law: `R(i) = A(i)`. An empty range adds no mode, and one outside the rank is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 3, 5):(1, 2, 6)).group(shape!(0, 2)), layout!(((2, 3), 5):((1, 2), 6)));
    /// ```
    #[doc(alias = "group_modes")]
    fn group / try_group(range: R is ModeSpan) -> Grouped where Group by Grouping
}
