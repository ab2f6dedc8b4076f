//! Which coordinates a shape has.

use crate::error::{Cause, Fault, require};
use crate::meta::{
    And, Bare, BothKnown, Deal, Division, Equal, Extent, Fine, IfExtent, Int, Match, Matched, Nat, Node, NotBelow,
    OfKind, Over, RefuseIf, Require, Shape, cause, given, holds,
};

/// A coordinate of the shape `S`: an index, or a tuple with a coordinate for each mode.
///
/// A `usize` is a coordinate of every shape. Static coordinates are checked against static extents.
#[diagnostic::on_unimplemented(
    message = "cannot index: this is not a coordinate, or generic code needs the bound `CoordOf`",
    label = "not a coordinate",
    note = "a coordinate is a `usize`, a static integer from `shape!`, or a tuple of coordinates",
    note = "an `offset` is signed: to use one as a coordinate, take `index` in its place",
    note = "in generic code, add a `where` clause with `strida::CoordOf`"
)]
pub trait CoordOf<S: Shape>: Shape {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, C: given::CoordOf<AnyShape> + Shape> CoordOf<S> for C where
    Matched<Bare<C>, InRange, Bare<S>>: holds::CoordOf
{
}

/// The kind of the arguments that are a shape or a coordinate.
pub struct AnyShape;

impl<X: Shape> OfKind<X> for AnyShape {}

/// Accepts a coordinate whose leaves are below the sizes of the modes that they address.
pub struct InRange;

impl Match for InRange {
    // `Known` comes first, so that a run-time index passes in generic code too.
    type Leaf<C: Extent, D: Int, M: Node> =
        RefuseIf<And<C::Known, NotBelow<C, M::Size>>, cause::CoordinateRange, C, M::Size>;
    type List<R: Nat, M: Node> = Require<Equal<R, M::Rank>, cause::CoordinateRank, R, M::Rank>;

    #[inline(always)]
    fn leaf<M: Node>(index: usize, mode: M) -> Result<(), Fault> {
        require(index < mode.size(), Cause::CoordinateRange.of(index, mode.size()))
    }
}

/// Splits an index into a coordinate for each leaf, the first running fastest: CuTe's `idx2crd`.
pub struct Digits;

impl Deal for Digits {
    type Leaf<S: Extent, N: Extent> = N;
    type Status<S: Extent, N: Extent> = Fine;
    type Share<N: Extent, Size: Extent> =
        IfExtent<BothKnown<N, Size>, <<N::Nat as Nat>::Div<Size::Nat> as Division>::Remainder, usize>;
    type Rest<N: Extent, Size: Extent> = Over<N, Size>;

    #[inline(always)]
    fn leaf(_: usize, n: usize) -> Result<usize, Fault> {
        Ok(n)
    }

    #[inline(always)]
    fn split(n: usize, size: usize) -> (usize, usize) {
        (n.checked_rem(size).unwrap_or(n), n.checked_div(size).unwrap_or(0))
    }
}
