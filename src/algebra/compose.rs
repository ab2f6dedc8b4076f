//! `compose`: `R(i) = A(B(i))`.
//!
//! Each leaf `s:d` of `B` walks through the extents `a` of the simplified `A`. It fits in a mode
//! if `(s-1)·d < a`; it steps over the mode if `a` divides `d`; it splits there if `d` divides `a`
//! and `a/d` divides `s`. Failing that, it stays one leaf if its steps never carry from a mode into
//! the next. Anything else is refused. The leaves are then added up, which again must not carry.

use super::coalesce::{Simplified, simplified};
use super::operation::operation;
use super::search::Forwards;
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::Fault;
use crate::flat::{self, Composition, FlatLeaf};
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    Abs, Added, And, Array, ArrayOf, Below, Bool, BothKnown, CeilOver, Difference, Extent, False, Fine, First, Fold,
    FoldLeft, Function, HNil, Head, IfExtent, IfFunction, IfNode, IfStatus, Int, IsFine, IsLeaf, IsNil, IsOne,
    IsStatic, IsZero, Last, Leaf, Map, MapStatus, Mapped, Modulo, Moves, Multiple, Nat, NatOf, Node, Not, NotBelow,
    NotMultiple, Or, OutOf, Over, Plus, Push, Rank, RefuseIf, Require, Scale, SealedWith, Shape, Size, Status,
    StatusOf, Step, Stride, Tail, Then, Times, U0, U1, Unwrap, all, cause, count, given, holds,
};

/// Splits one leaf of `B` over the modes of `A`. `S:D` is what is left of the leaf on reaching the mode `Current`.
/// A mode is handled only when the next arrives, because the last has no end and takes all that is left.
/// `Pieces` are the leaves of the result so far: one for each mode that the leaf did not step over.
pub struct Walk<S, D, Current, Pieces, St>(S, D, Current, Pieces, St);

impl<S: Extent, D: Extent, Current: Node, Pieces: Node, St: Status> Fold for Walk<S, D, Current, Pieces, St> {
    type Take<A: Extent, E: Int> = Walk<
        IfExtent<StepsOver<S, D, Current::Size>, S, ExtentLeft<S, Room<D, Current::Size>>>,
        StrideLeft<S, D, Current::Size>,
        Leaf<A, E>,
        IfNode<
            StepsOver<S, D, Current::Size>,
            Pieces,
            Push<Pieces, Leaf<ExtentHere<S, Room<D, Current::Size>>, Scale<Current::Step, D>>>,
        >,
        Then<St, SplitStatus<S, D, Current::Size>>,
    >;
    type Out = IfNode<
        And<S::IsOne, Not<IsNil<Pieces>>>,
        Unwrap<Pieces>,
        Unwrap<Push<Pieces, Leaf<S, Scale<Current::Step, D>>>>,
    >;
    type Status = St;
}

/// How many steps of `D` start inside a mode of extent `A`.
type Room<D, A> = CeilOver<A, D>;
/// Whether the leaf is certain to leave nothing in that mode.
type StepsOver<S, D, A> = Or<IsOne<S>, NotBelow<D, A>>;

// An uneven split may still work out if run-time modes turn out contiguous, so for one the next
// three aliases give `usize`.

/// How much of the extent `S` falls in a mode with that room.
type ExtentHere<S, Room> = IfExtent<NotBelow<Room, S>, S, IfExtent<Multiple<S, Room>, Room, usize>>;
/// What is left of it for the later modes.
type ExtentLeft<S, Room> = IfExtent<NotBelow<Room, S>, U1, IfExtent<Multiple<S, Room>, Over<S, Room>, usize>>;
/// The stride `D`, counted in whole modes of extent `A`: how it arrives at the next mode.
type StrideLeft<S, D, A> =
    IfExtent<IsOne<D>, U1, IfExtent<And<Not<IsOne<S>>, And<Below<A, D>, NotMultiple<D, A>>>, usize, CeilOver<D, A>>>;

/// The divisibility conditions, which bind only a leaf that goes on past the mode.
type SplitStatus<S, D, A> = IfStatus<
    And<Moves<S>, Below<Room<D, A>, S>>,
    IfStatus<
        Below<D, A>,
        all![
            Require<Multiple<A, D>, cause::UnevenSplit, A, D>,
            Require<Multiple<S, Room<D, A>>, cause::UnevenSplit, S, Room<D, A>>,
        ],
        Require<Multiple<D, A>, cause::UnevenSplit, D, A>,
    >,
    Fine,
>;

/// Keeps a static leaf whole that moves along several modes at once, as a diagonal does. It splits the leaf's
/// stride into a coordinate for each mode, and sums up their `Offset`, which is the stride of the result.
/// `Rest` is what is left of the stride at the mode `Current`. The last mode takes all of it.
pub struct Crossing<S, Rest, Current, Offset, St>(S, Rest, Current, Offset, St);

impl<S: Extent, Rest: Extent, Current: Node, Offset: Int, St: Status> Fold for Crossing<S, Rest, Current, Offset, St> {
    type Take<A: Extent, E: Int> = Crossing<
        S,
        Over<Rest, Current::Size>,
        Leaf<A, E>,
        Added<Offset, Scale<Current::Step, Modulo<Rest, Current::Size>>>,
        Then<St, NoCarry<Times<S::Last, Modulo<Rest, Current::Size>>, Current::Size>>,
    >;
    type Out = Leaf<S, Added<Offset, Scale<Current::Step, Rest>>>;
    type Status = St;
}

/// The finished [`Walk`] of the leaf `Of` through the modes `A`. A leaf of stride 0 stays in the first mode.
type Walked<A, Of> =
    FoldLeft<IfNode<IsZero<Abs<Step<Of>>>, HNil, Tail<A>>, Walk<Size<Of>, Abs<Step<Of>>, Head<A>, HNil, Fine>>;
type Crossed<A, Of> = FoldLeft<Tail<A>, Crossing<Size<Of>, Abs<Step<Of>>, Head<A>, U0, Fine>>;

/// Takes a leaf through the modes `A` by a [`Walk`].
pub struct ByWalking<A>(A);

impl<A: Node> Function for ByWalking<A> {
    type Out<Of: Node> = OutOf<Walked<A, Of>>;
    type Status<Of: Node> = StatusOf<Walked<A, Of>>;
}

/// Tries a [`Crossing`] for a leaf whose walk was refused. If that fails too, the walk's refusal stands.
pub struct ByCrossing<A>(A);

impl<A: Node> Function for ByCrossing<A> {
    type Out<Of: Node> = OutOf<Crossed<A, Of>>;
    type Status<Of: Node> = IfStatus<IsFine<StatusOf<Crossed<A, Of>>>, Fine, StatusOf<Walked<A, Of>>>;
}

/// Sends each leaf of `B` through the list of modes `A`. The result nests as `B` does.
pub struct Through<A, Certain>(A, Certain);

/// Chooses the walk for the leaf `Of`, or the crossing if the walk is certain to be refused.
type Route<A, Certain, Of> =
    IfFunction<And<Certain, Not<IsFine<StatusOf<Walked<A, Of>>>>>, ByCrossing<A>, ByWalking<A>>;

impl<A: Node, Certain: Bool> Map for Through<A, Certain> {
    type Out<S: Extent, D: Int> = <Route<A, Certain, Leaf<S, D>> as Function>::Out<Leaf<S, D>>;
    type Status<S: Extent, D: Int> = <Route<A, Certain, Leaf<S, D>> as Function>::Status<Leaf<S, D>>;
}

/// The walk's refusals are certain only for a static `A`, whose modes cannot merge later.
type Certain<A, B> = And<IsStatic<A>, Not<IsZero<Size<B>>>>;
pub type Tracing<A, B> = Through<A, Certain<A, B>>;

/// Checks each mode of `A`, which starts at position `Start`, for a carry out of it.
///
/// Composing leaf by leaf assumes `A(x + y) = A(x) + A(y)`, which a carry breaks. CuTe has no such
/// check, and so answers `(6,2):(1,7)` after `(3,2):(2,3)` with the wrong offsets.
pub struct Carries<B, Start, St>(B, Start, St);

impl<B: Node, Start: Extent, St: Status> Fold for Carries<B, Start, St> {
    type Take<A: Extent, E: Int> = Carries<
        B,
        Times<Start, A>,
        Then<St, NoCarry<Over<Size<OutOf<FoldLeft<B, HighestBelow<Times<Start, A>, U0>>>>, Start>, A>>,
    >;
    type Out = HNil;
    type Status = St;
}

type NoCarry<Digit, A> = RefuseIf<NotBelow<Digit, A>, cause::Carry, Digit, A>;

/// Sums up the highest position, modulo `End`, that each static leaf gives.
pub struct HighestBelow<End, Total>(End, Total);

impl<End: Extent, Total: Extent> Fold for HighestBelow<End, Total> {
    type Take<S: Extent, D: Int> = HighestBelow<
        End,
        Plus<Total, IfExtent<BothKnown<S, D::Abs>, Highest<S::Last, Modulo<D::Abs, End>, End::Nat>, U0>>,
    >;
    type Out = Leaf<Total, U0>;
    type Status = Fine;
}

/// The highest position below `End` in `Steps` steps of `D`. A leaf that goes further is split at `End`,
/// so that is `End - D`.
type Highest<Steps, D, End> = IfExtent<Below<Times<Steps, D>, End>, Times<Steps, D>, Difference<End, D>>;

/// The composition `A ∘ B`, where `A` is already [`Simplified`].
pub type Traced<A, B> = Mapped<B, Tracing<A, B>>;

pub type TraceStatus<A, B> = IfStatus<
    Certain<A, B>,
    Then<MapStatus<B, Tracing<A, B>>, StatusOf<FoldLeft<CanCarry<A, B>, Carries<B, U1, Fine>>>>,
    Fine,
>;
/// The modes of `A` to check for a carry: all but the last, or none if `B` is a single leaf.
type CanCarry<A, B> = IfNode<IsLeaf<B>, HNil, First<A, NatOf<Last<Rank<A>>>>>;

/// The values of [`Traced`]. The positions of `b` have been checked.
#[inline]
pub fn trace<A: Node, B: Node>(a: A, b: B, overhang: bool) -> Result<Traced<A, B>, Fault> {
    if const { count::<A>() <= 1 } {
        let mut leaves = b.leaves();
        for leaf in leaves.slice_mut() {
            leaf.stride = flat::scale(a.at(1), leaf.step(), leaf.extent)?;
        }
        return Ok(Node::from_leaves(leaves.slice()));
    }
    trace_with::<A, A::Count, B>(b, |composition, b| {
        composition
            .by_type(a.leaves().slice(), b)
            .or_else(|_| composition.by_value(a.leaves().slice_mut(), b, overhang))
    })
}

/// Lends `fill` the slots of the result, and scratch space for `Room` modes.
#[inline]
pub fn trace_with<A: Node, Room: Nat, B: Node>(
    b: B,
    fill: impl FnOnce(&mut Composition<'_>, &[FlatLeaf]) -> Result<(), Fault>,
) -> Result<Traced<A, B>, Fault> {
    let mut slots = Traced::<A, B>::blank().leaves();
    let mut widths = ArrayOf::<usize, B::Count>::filled(0);
    B::widths::<Tracing<A, B>>(widths.slice_mut());
    let (mut pieces, mut digits) =
        (ArrayOf::<FlatLeaf, Room>::filled(FlatLeaf::UNIT), ArrayOf::<usize, Room>::filled(0));
    let mut composition = Composition {
        slots: slots.slice_mut(),
        widths: widths.slice(),
        pieces: pieces.slice_mut(),
        digits: digits.slice_mut(),
    };
    fill(&mut composition, b.leaves().slice())?;
    Ok(Node::from_leaves(slots.slice()))
}

pub struct Composing;

impl Rule for Composing {
    type KeepsRest = False;
    type Out<A: Node, B: Node, Overhangs: Bool> = Traced<Simplified<A, Overhangs>, B>;
    type Status<A: Node, B: Node, Overhangs: Bool> = IfStatus<
        IsZero<B::Size>,
        Fine,
        all![
            MapStatus<B, Forwards>,
            RefuseIf<And<And<Not<Overhangs>, B::IsStatic>, NotBelow<B::Reach, A::Size>>, cause::PastEnd, B::Reach, A::Size>,
            TraceStatus<Simplified<A, Overhangs>, B>,
        ],
    >;

    #[inline]
    fn apply<A: Node, B: Node, Overhangs: Bool>(a: A, b: B) -> Result<Self::Out<A, B, Overhangs>, Fault> {
        flat::check_positions(b.leaves().slice(), a.size(), Overhangs::BOOL)?;
        trace(simplified::<A, Overhangs>(a), b, Overhangs::BOOL)
    }
}

operation! {
    /// The layout that looks up the [`Tiler`]'s offsets in this one. A tuple of tilers composes
    /// mode by mode, and drops the modes left over.
    ///
    /// Law: `R(i) = A(B(i))`, and every coordinate of `B` is one of `R`.
    ///
    /// It refuses if `B` carries from one mode of `A` into the next, except by a leaf that splits
    /// evenly there, or reaches outside `A` without [`overhang`](crate::overhang).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((10, 2):(16, 4)).compose(layout!((5, 4):(1, 5)));
    /// assert_eq!(r, layout!((5, (2, 2)):(16, (80, 4))));
    /// assert_eq!(layout!((3, 3):(3, 1)).compose(layout!(3:4)), layout!(3:4)); // the diagonal
    /// ```
    #[doc(alias = "composition")]
    fn compose / try_compose(tiler: T is Tiler) -> Composed where Compose by ByMode<Composing>
}
