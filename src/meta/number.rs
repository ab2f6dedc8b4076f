//! Const parameters as typenum types.

use super::{False, IsizeWidth, Nat, True};

/// A method's own const argument, such as the `I` of `mode::<I>()`.
///
/// rustc tries out a method before it reads that argument. Asked for `Const<_>: ToUInt`, it would
/// take the caller's own `Const<N>` bound, test mode `N`, and reject the method. With an impl for each
/// number to choose from, it waits.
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
