//! Pairing a shape with a stride.

use super::stride::IntoStride;
use crate::error::{Cause, Fault, require};
use crate::meta::{
    Bare, Equal, Extent, Fine, Fits, Int, Match, Matched, Nat, Node, RefuseIf, Require, Shape, Stride, Then, all,
    cause, holds,
};

/// Accepts trees that nest in the same way.
pub struct Congruent;

impl Match for Congruent {
    type Leaf<S: Extent, D: Int, Other: Node> = Require<Other::IsLeaf, cause::NestingNotCongruent>;
    type List<R: Nat, Other: Node> = all![
        RefuseIf<Other::IsLeaf, cause::NestingNotCongruent>,
        Require<Equal<R, Other::Rank>, cause::RankNotCongruent, R, Other::Rank>,
    ];

    #[inline]
    fn leaf<Other: Node>(_: usize, _: Other) -> Result<(), Fault> {
        Ok(())
    }
}

/// Accepts another tree that splits each leaf further, into the same size.
pub struct Refines;

impl Match for Refines {
    type Leaf<S: Extent, D: Int, Other: Node> = Fine;
    type List<R: Nat, Other: Node> = <Congruent as Match>::List<R, Other>;

    #[inline]
    fn leaf<Other: Node>(extent: usize, other: Other) -> Result<(), Fault> {
        require(extent == other.size(), Cause::ExtentMismatch.of(extent, other.size()))
    }
}

/// A stride that is congruent with the shape `S`, and whose static parts fit `isize`.
///
/// Its leaves may also be `i32`, which is what an unsuffixed literal becomes.
#[diagnostic::on_unimplemented(
    message = "cannot build a layout: a stride is not a `usize` or an `isize`, or generic code needs the bound `StrideFor`",
    label = "no stride for this shape",
    note = "convert any other integer; in generic code, add a `where` clause with `strida::StrideFor`"
)]
pub trait StrideFor<S: Shape>: IntoStride {
    /// The stride as a layout stores it.
    type Output: Stride;

    // A supertrait bound that equated `Output` with `Converted` would make a `where` clause ask for itself.
    #[doc(hidden)]
    fn stored_stride(self) -> Option<Self::Output>;
}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: IntoStride> StrideFor<S> for D
where
    Then<Matched<Bare<S>, Congruent, <D::Converted as Stride>::Profile>, Fits<S::Zip<D::Converted>>>: holds::StrideFor,
{
    type Output = D::Converted;

    #[inline(always)]
    fn stored_stride(self) -> Option<D::Converted> {
        self.convert()
    }
}

/// [`StrideFor`], seen from the shape. As the only bound of a constructor, it makes a bad shape
/// one error, and not one for each argument. The stored stride `D` is a parameter, because the next
/// solver would report an associated type once more.
#[diagnostic::on_unimplemented(
    message = "cannot build a layout: an extent is negative, or is not a `usize`",
    label = "not an extent, nor a tuple of up to 12 of them",
    note = "an extent is a `usize` or a static integer from `shape!`: convert any other integer"
)]
pub trait ShapeFor<X, D>: Shape {
    fn stored(stride: X) -> Option<D>;
}

impl<S: Shape, X: StrideFor<S, Output = D>, D: Stride> ShapeFor<X, D> for S {
    #[inline(always)]
    fn stored(stride: X) -> Option<D> {
        stride.stored_stride()
    }
}
