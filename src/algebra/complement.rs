//! `complement`: where the copies of a layout start, first in its holes and then beyond it.

use super::operation::{Operation, operation};
use super::search::ByStride;
use crate::error::Fault;
use crate::flat::{self, FlatLeaf, Holes};
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    And, Array, Bare, Below, Bool, Call, CallStatus, CeilOver, Dealt, Extent, Fine, Fits, Fold, FoldLeft, Function,
    HCons, HNil, Head, IfExtent, IfNode, Int, IsOne, IsZero, Leaf, Moves, Multiple, Node, NotMultiple, OutOf, Over,
    Pair, Plus, Push, Reach, RefuseIf, SealedWith, Shape, Size, Status, StatusOf, Stride, Tail, Then, Times, True, U0,
    U1, Unit, Unwrap, all, bare, cause, given, holds, is_static, pair,
};
use crate::shape::RoundUp;

/// Takes leaves by rising stride. Those so far, with their holes filled, span `0..End`. So the hole
/// before the next leaf `S:D` is the mode `D/End : End`, and the span then grows to `S·D`.
///
/// If `End` does not divide `D`, some offsets are in no copy. That is refused only below `Covered`,
/// which is 0 for a complement or a product, and the layout's size for a divide.
pub struct Gaps<Covered, End, Done, St>(Covered, End, Done, St);

impl<Covered: Extent, End: Extent, Done: Node, St: Status> Fold for Gaps<Covered, End, Done, St> {
    type Take<S: Extent, D: Int> = Gaps<
        Covered,
        Times<S, D::Abs>,
        // A leaf inside the last one is fine if its run-time extent turns out to be 1.
        WithMode<Done, IfExtent<Below<D::Abs, End>, usize, Over<D::Abs, End>>, End>,
        all![
            St,
            RefuseIf<And<Moves<S>, Below<D::Abs, End>>, cause::Overlap, D::Abs, End>,
            RefuseIf<
                And<And<Moves<S>, NotMultiple<D::Abs, End>>, Below<Times<Over<D::Abs, End>, End>, Covered>>,
                cause::Gaps,
                D::Abs,
                End,
            >,
        ],
    >;
    /// The period as an extent, and then the holes.
    type Out = HCons<Leaf<End, U0>, Done>;
    type Status = St;
}

/// Appends `S:D`, unless its extent is 1.
type WithMode<List, S, D> = IfNode<IsOne<S>, List, Push<List, Leaf<S, D>>>;

/// Finds the period and the holes of a layout, as [`Gaps`] lists them.
pub struct Surveying<Covered = U0>(Covered);

type Surveyed<A, Covered> =
    FoldLeft<ByStride<A>, Gaps<Covered, U1, HNil, RefuseIf<IsZero<Size<A>>, cause::ZeroExtent>>>;

impl<Covered: Extent> Function for Surveying<Covered> {
    type Out<A: Node> = OutOf<Surveyed<A, Covered>>;
    type Status<A: Node> = StatusOf<Surveyed<A, Covered>>;
}

/// The period and the holes of `A`: the part of a complement that does not depend on its target.
pub type Survey<A, Covered = U0> = Call<Surveying<Covered>, A>;
pub type SurveyStatus<A, Covered = U0> = CallStatus<Surveying<Covered>, A>;
/// The span of the layout with its holes filled: the stride at which that pattern repeats.
pub type Period<Survey> = Size<Head<Survey>>;
pub type HolesOf<Survey> = Tail<Survey>;

/// Makes a survey into a complement: the holes, and then `Count` periods. A run-time count keeps
/// a static factor, where the leading static extents of the shape `Target` give one.
pub struct Filling<Count, Target>(Count, Target);

impl<Count: Extent, Target: Node> Function for Filling<Count, Target> {
    type Out<Survey: Node> = FilledWith<
        HolesOf<Survey>,
        Period<Survey>,
        Count,
        StaticFactor<Size<OutOf<FoldLeft<IfNode<Count::Known, HNil, Target>, Leading<True, U1>>>>, Period<Survey>>,
    >;
    type Status<Survey: Node> = Fine;
}

/// The holes, and then the leaves `Factor:Period` and `Count:Factor·Period`, less any of extent 1.
type FilledWith<Holes, Period, Count, Factor> =
    Unwrap<WithMode<WithMode<Holes, Factor, Period>, Count, Times<Factor, Period>>>;
/// How many whole periods the static extent `Leading` is, or 1 if it is no multiple.
type StaticFactor<Leading, Period> = IfExtent<Multiple<Leading, Period>, Over<Leading, Period>, U1>;

/// The product of the extents before the first run-time one.
pub struct Leading<Open, Product>(Open, Product);

impl<Open: Bool, Product: Extent> Fold for Leading<Open, Product> {
    type Take<S: Extent, D: Int> =
        Leading<And<Open, S::Known>, IfExtent<And<Open, S::Known>, Times<Product, S>, Product>>;
    type Out = Leaf<Product, U0>;
    type Status = Fine;
}

/// The values of the complement `Out` of `a`. `periods` gives their count, or refuses.
#[inline]
pub fn fill<A: Node, Out: Node>(a: A, periods: impl Fn(Holes) -> Result<usize, Fault>) -> Result<Out, Fault> {
    let mut slots = Out::blank().leaves();
    if const { is_static::<A>() } {
        // Only the last extent can be run-time.
        let holes = flat::holes(a.leaves().slice_mut())?;
        let count = periods(holes)?;
        if let [.., last] = slots.slice_mut() {
            last.extent = count / (last.step() / holes.period).max(1);
        }
        return Ok(Out::from_leaves(slots.slice()));
    }
    let mut attempt = |by_value: bool| {
        let mut pieces = pair(a, Unit::blank()).leaves();
        let pieces = pieces.slice_mut();
        let holes = flat::holes(if by_value { flat::know_all(pieces) } else { &mut *pieces })?;
        pieces[holes.count] = holes.periods(periods(holes)?)?;
        Ok((holes, flat::refit(slots.slice_mut(), &mut pieces[..=holes.count])))
    };
    // A run-time extent of 1 means nothing, but the type has made a static hole for its stride.
    // Then that hole must stay, provided that it opens no gap.
    if let (needed, Err(fault)) = attempt(true)? {
        match attempt(false) {
            Ok((holes, Ok(()))) if needed.has_gap() || !holes.has_gap() => {}
            _ => return Err(fault),
        }
    }
    Ok(Out::from_leaves(slots.slice()))
}

/// The static half of [`flat::periods_in`].
type PeriodsIn<Target, Period> = Larger<Size<Dealt<Target, RoundUp, Leaf<Period, U0>>>, CeilOver<Size<Target>, Period>>;
type Larger<A, B> = IfExtent<Below<B, A>, A, B>;

/// Makes a survey into the complement that covers the shape `Target`.
pub struct Reaching<Target>(Target);

impl<Target: Node> Function for Reaching<Target> {
    type Out<Survey: Node> = Call<Filling<PeriodsIn<Target, Period<Survey>>, Target>, Survey>;
    type Status<Survey: Node> = Fine;
}

type ComplementOf<A, Target> = Call<Reaching<Target>, Survey<A>>;

#[inline]
fn complement_of<A: Node, Target: Node>(a: A, target: Target) -> Result<ComplementOf<A, Target>, Fault> {
    let leaves = target.leaves();
    flat::validate(leaves.slice())?;
    let whole = [FlatLeaf::known(target.size(), 0)];
    let rounded = if const { is_static::<Pair<A, Target>>() } { leaves.slice() } else { &whole };
    fill(a, |holes| Ok(flat::periods_in(rounded, holes.period)))
}

pub struct Complementing;

impl<T: Shape> Operation<T> for Complementing {
    type Grows = True;
    type Out<A: Node> = ComplementOf<A, Bare<T>>;
    type Status<A: Node> = Then<Fits<Bare<T>>, SurveyStatus<A>>;

    #[inline]
    fn run<A: Node>(a: A, target: T) -> Result<Self::Out<A>, Fault> {
        complement_of(a, bare(target))
    }
}

/// The operation `complement()`, whose target is the layout's own span.
pub struct WithinSpan;

type Span<A> = Leaf<Plus<Reach<A>, U1>, U0>;

impl Operation<()> for WithinSpan {
    type Grows = True;
    type Out<A: Node> = ComplementOf<A, Span<A>>;
    type Status<A: Node> = SurveyStatus<A>;

    #[inline]
    fn run<A: Node>(a: A, (): ()) -> Result<Self::Out<A>, Fault> {
        complement_of(a, Span::<A>::from_leaves(&[FlatLeaf::known(flat::cosize(a.leaves().slice()), 0)]))
    }
}

operation! {
    /// [`complement_in`](Self::complement_in) this layout's own cosize: just its holes.
    ///
    /// Law: `R` increases, and the copies at `R` are disjoint. It refuses where `complement_in` does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 4):(1, 6)).complement(), layout!(3:2));
    /// ```
    fn complement / try_complement() -> Complemented where Complement by WithinSpan
}

operation! {
    /// Where copies of this layout start, so that they fill `target`: an integer or a shape.
    ///
    /// Law: `R` increases, and the copies at `R` are disjoint. They cover `0..size(target)`,
    /// except for the gaps that remain where one stride is no multiple of the mode before it.
    ///
    /// It refuses a layout that is empty, or whose modes overlap or interleave.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!(4:2).complement_in(shape!(24)), layout!((2, 3):(1, 8)));
    /// ```
    fn complement_in / try_complement_in(target: T is Shape) -> ComplementedIn where ComplementIn by Complementing
}
