//! Const parameters as typenum types.

use super::{False, IsizeWidth, Nat, True};

/// A method's own const argument, such as the `I` of `mode::<I>()`.
///
/// typenum's `Const<I>` cannot serve. rustc checks a method's bounds before it reads `I`, so in a caller with a
/// bound on some `Const<N>`, it infers `I = N`, tests the wrong mode, and rejects the method. [`Named`] has an
/// impl for each number, so rustc cannot choose one until it knows `I`.
pub struct Argument<const N: usize>;

pub trait Named {
    type Nat: Nat;
}

pub type NatOfArgument<const N: usize> = <Argument<N> as Named>::Nat;

include!(concat!(env!("OUT_DIR"), "/arguments.rs"));

/// What generic code may assume of a const parameter: it is not 0, equals itself, and fits `isize`.
/// With these facts the solver can tile, copy and multiply by a number that it does not know.
pub trait Positive: Nat<Zero = False, Equal<Self> = True, Width: Nat<Less<IsizeWidth, True> = True>> {}

impl<N: Nat<Zero = False, Equal<N> = True, Width: Nat<Less<IsizeWidth, True> = True>>> Positive for N {}
