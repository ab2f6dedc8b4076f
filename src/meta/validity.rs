//! The static half of the rule that `flat::validate` applies: size and span fit `isize`.

use super::*;

/// Refuses a layout whose static parts alone are too large.
pub type Fits<A> = StatusOf<FoldLeft<A, Measure<U1, U1, True>>>;

/// Sums up the static leaves. It stops growing once it is too large, which bounds the depth of
/// the solver's recursion.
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
