//! Quotients with their remainders, and the steps of a long division.

use super::hex::{Hex, X0, X2, X4, X8};
use super::{And, Bool, Difference, Extent, IfNat, Less, Nat, Not, Sum, U0, U1, U2};
use typenum::{U4, U8};

/// A quotient and a remainder.
pub trait Division {
    type Quotient: Nat;
    type Remainder: Nat;
    /// The quotient, which is run-time if the divisor `By` is.
    type Floor<By: Extent>: Extent;
    /// The same, rounded up.
    type Ceiling<By: Extent>: Extent;
    /// Whether the divisor `By` is static and leaves nothing over.
    type Exact<By: Extent>: Bool;

    /// Appends the digit `D` to the remainder. From `a / b`, that gives `(16·a + D) / (16·b)`.
    type LeavingOver<D: Hex>: Division;
    /// The division by `By` of a dividend that has one more digit, `D`.
    type BringDown<D: Hex, By: Nat>: Division;
    /// If the remainder is at least `Multiple`, which is `Count` divisors, subtracts it and adds `Count` to
    /// the quotient.
    type Reduce<Multiple: Nat, Count: Nat>: Division;
    /// With the digits `High` before a quotient of one digit.
    type After<High: Nat>: Division;
}

impl<Q: Nat, R: Nat> Division for (Q, R) {
    type Quotient = Q;
    type Remainder = R;
    type Floor<By: Extent> = By::Lift<Q>;
    type Ceiling<By: Extent> = By::Lift<<Not<R::Zero> as Bool>::Onto<Q>>;
    type Exact<By: Extent> = And<By::Known, R::Zero>;

    type LeavingOver<D: Hex> = (Q, R::Append<D>);
    type BringDown<D: Hex, By: Nat> = <NextDigit<(U0, R::Append<D>), By> as Division>::After<Q>;
    type Reduce<Multiple: Nat, Count: Nat> =
        (IfNat<Less<R, Multiple>, Q, Sum<Q, Count>>, IfNat<Less<R, Multiple>, R, Difference<R, Multiple>>);
    type After<High: Nat> = (High::Append<Q::Low>, R);
}

/// Finds a digit of the quotient, bit by bit.
type NextDigit<Start, By> =
    Reduce<Reduce<Reduce<Reduce<Start, Scaled<By, X8>, U8>, Scaled<By, X4>, U4>, Scaled<By, X2>, U2>, By, U1>;
type Reduce<SoFar, Multiple, Count> = <SoFar as Division>::Reduce<Multiple, Count>;
type Scaled<N, D> = <N as Nat>::Scale<D, X0>;
