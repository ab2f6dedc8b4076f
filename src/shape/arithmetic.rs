//! Dividing one shape by another.

use super::measurable;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::meta::{
    And, Array, Bare, Bool, CeilOver, Deal, DealStatus, Dealt, Extent, False, Fine, IfExtent, Int, Less, Match,
    Matched, Nat, Node, Not, NotMultiple, RefuseIf, Shape, Then, True, all, cause, holds, screen,
};

/// Divides each leaf by what is left of the divisor, rounding up. With `Exact`, one of the two
/// must divide the other.
pub struct RoundUp<Exact = False>(Exact);

impl<Exact: Bool> Deal for RoundUp<Exact> {
    type Leaf<S: Extent, N: Extent> = CeilOver<S, N>;
    type Status<S: Extent, N: Extent> = all![
        RefuseIf<N::IsZero, cause::ZeroExtent>,
        RefuseIf<And<Exact, And<NotMultiple<S, N>, NotMultiple<N, S>>>, cause::NotMultiple, S, N>,
    ];
    type Share<N: Extent, Size: Extent> = N;
    type Rest<N: Extent, Size: Extent> = IfExtent<Size::IsZero, N, CeilOver<N, Size>>;

    #[inline]
    fn leaf(extent: usize, n: usize) -> Result<usize, Fault> {
        require(n != 0, Cause::ZeroExtent.fault())?;
        let exact = extent.is_multiple_of(n) || n.is_multiple_of(extent);
        require(exact || !Exact::BOOL, Cause::NotMultiple.of(extent, n))?;
        Ok(extent.div_ceil(n))
    }

    #[inline]
    fn split(n: usize, size: usize) -> (usize, usize) {
        (n, n.div_ceil(size.max(1)))
    }
}

/// Refuses a tuple of divisors with more modes than the tuple that it divides.
pub struct NoSpareModes;

impl Match for NoSpareModes {
    type Leaf<S: Extent, D: Int, Other: Node> = Fine;
    type List<R: Nat, Other: Node> =
        RefuseIf<And<Not<Other::IsLeaf>, Less<Other::Rank, R>>, cause::TooManyModes, R, Other::Rank>;

    #[inline]
    fn leaf<Other: Node>(_: usize, _: Other) -> Result<(), Fault> {
        Ok(())
    }
}

type DivisionStatus<S, By, Exact> =
    Then<Matched<Bare<By>, NoSpareModes, Bare<S>>, DealStatus<Bare<S>, RoundUp<Exact>, Bare<By>>>;

/// The result of [`ceil_div`] and [`shape_div`].
pub type CeilQuotient<S, By> = <Dealt<Bare<S>, RoundUp, Bare<By>> as Node>::Shape;

screen! {
    /// Any [`Shape`], as an argument of [`ceil_div`] or [`shape_div`].
    #[diagnostic::on_unimplemented(
        message = "cannot divide: this is not a shape, or an extent is not a `usize`",
        label = "not an extent, nor a tuple of up to 12 of them"
    )]
    pub trait AnyShape for X where X: Shape
}

/// The bound of [`ceil_div`].
pub trait CeilDiv<By: Shape>: Shape {}

impl<S: Shape, By: Shape> CeilDiv<By> for S where DivisionStatus<S, By, False>: holds::CeilDiv {}

/// The bound of [`shape_div`].
pub trait ShapeDiv<By: Shape>: Shape {}

impl<S: Shape, By: Shape> ShapeDiv<By> for S where DivisionStatus<S, By, True>: holds::ShapeDiv {}

#[inline]
fn divide<Exact: Bool, S: Shape, By: Shape>(shape: S, by: By) -> Result<CeilQuotient<S, By>, Error> {
    let (shape, by) = (measurable(shape)?, measurable(by)?);
    let mut out = shape.leaves();
    shape.deal::<RoundUp<Exact>, _>(by, out.slice_mut()).map_err(|fault| fault.during(Verb::Divide))?;
    Ok(Shape::read_extents(&mut out.slice()))
}

/// How many tiles of `by` cover `shape`, mode by mode. An integer divides the leaves in turn.
///
/// # Panics
///
/// If a divisor is 0, or the size of either shape does not fit `isize`.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(ceil_div((1080, 1920), shape!(64, 64)), (17, 30));
/// assert_eq!(ceil_div(shape!(2, 6), shape!(4)), shape!(1, 3));
/// ```
#[inline]
#[track_caller]
pub fn ceil_div<S: CeilDiv<By>, By: Shape>(
    shape: impl AnyShape<Itself = S>,
    by: impl AnyShape<Itself = By>,
) -> CeilQuotient<S, By> {
    or_panic(try_ceil_div(shape, by))
}

/// [`ceil_div`], with an error in place of a panic.
#[inline]
pub fn try_ceil_div<S: CeilDiv<By>, By: Shape>(
    shape: impl AnyShape<Itself = S>,
    by: impl AnyShape<Itself = By>,
) -> Result<CeilQuotient<S, By>, Error> {
    divide::<False, S, By>(shape.itself(), by.itself())
}

/// [`ceil_div`], where each extent must divide its divisor or be a multiple of it.
///
/// # Panics
///
/// If neither of two numbers divides the other, and where [`ceil_div`] does.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(shape_div(shape!(4, 5, 6), shape!(40)), shape!(1, 1, 3));
/// ```
#[inline]
#[track_caller]
pub fn shape_div<S: ShapeDiv<By>, By: Shape>(
    shape: impl AnyShape<Itself = S>,
    by: impl AnyShape<Itself = By>,
) -> CeilQuotient<S, By> {
    or_panic(try_shape_div(shape, by))
}

/// [`shape_div`], with an error in place of a panic.
#[inline]
pub fn try_shape_div<S: ShapeDiv<By>, By: Shape>(
    shape: impl AnyShape<Itself = S>,
    by: impl AnyShape<Itself = By>,
) -> Result<CeilQuotient<S, By>, Error> {
    divide::<True, S, By>(shape.itself(), by.itself())
}
