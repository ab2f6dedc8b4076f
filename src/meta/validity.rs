//! The static half of the rule that `flat::validate` applies: size and span fit `isize`.

use super::{
    And, Below, Bool, DeepStatus, Extent, Fine, FitsIsize, Fold, FoldLeft, Function, HNil, IfNat, IfNode, Int,
    IsizeWidth, Known, Last, Leaf, Less, Nat, NatOf, Node, OutOf, Over, Require, Size, StatusOf, Sum, Times, True, U0,
    U1, U2, cause,
};

/// Refuses a layout whose static parts alone are too large.
pub type Fits<A> = DeepStatus<Fitting, A>;

pub struct Fitting;

impl Function for Fitting {
    type Out<A: Node> = A;
    // Multiplying is slow, and few layouts are large enough to need it.
    type Status<A: Node> = StatusOf<FoldLeft<IfNode<Modest<FoldLeft<A, Bits<U0>>>, HNil, A>, Measure<U1, U1, True>>>;
}

/// A cheap test that spares most layouts the exact [`Measure`]. It adds up the bit widths of the extents,
/// and adds `ModestWidth` for a stride wider than that. If the total stays below `ModestWidth`, the size and
/// each stride fit in half the bits of an `isize`, so the span fits too.
pub struct Bits<Total>(Total);

type ModestWidth = NatOf<Over<IsizeWidth, U2>>;
type Width<E> = <NatOf<E> as Nat>::Width;
type Modest<Counted> = Below<Size<OutOf<Counted>>, ModestWidth>;

impl<Total: Nat> Fold for Bits<Total> {
    type Take<S: Extent, D: Int> = Bits<Sum<Total, IfNat<Less<ModestWidth, Width<D::Abs>>, ModestWidth, Width<S>>>>;
    type Out = Leaf<Total, U0>;
    type Status = Fine;
}

/// Computes the size and the span of the static leaves. `Small` says that both still fit `isize`. Once they
/// do not, they are reset to 1, which bounds the depth of the solver's recursion.
pub struct Measure<Size, Span, Small>(Size, Span, Small);

impl<Size: Nat, Span: Nat, Small: Bool> Fold for Measure<Size, Span, Small> {
    type Take<S: Extent, D: Int> = Checked<
        // An empty mode counts as 1, since an operation may drop it.
        <IfNat<S::IsZero, U1, S::Nat> as Nat>::Mul<Size>,
        Sum<Span, IfNat<Known<D::Abs>, NatOf<Times<Last<S::Nat>, D::Abs>>, U0>>,
        And<Small, FitsIsize<D::Abs>>,
    >;
    type Out = HNil;
    type Status = Require<Small, cause::TooLarge>;
}

type Checked<Size, Span, Small> = Capped<Size, Span, And<Small, And<FitsIsize<Size>, FitsIsize<Span>>>>;
type Capped<Size, Span, Small> = Measure<IfNat<Small, Size, U1>, IfNat<Small, Span, U1>, Small>;
