//! Constants of any size as typenum types. typenum names only some, so the macros pass the
//! bytes of the others as const parameters.

use super::hex::{Hex, X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15};
use super::{Int, Nat, U0, nat::zero_sized};

pub struct Byte<const N: u8>;

pub trait TwoDigits {
    type High: Hex;
    type Low: Hex;
}

include!(concat!(env!("OUT_DIR"), "/literals.rs"));

/// `256·High + LOW`.
type Then<High, const LOW: u8> =
    <<High as Nat>::Append<<Byte<LOW> as TwoDigits>::High> as Nat>::Append<<Byte<LOW> as TwoDigits>::Low>;

/// Reads `N` back from the type `[(); N]`.
pub trait Counted {
    /// The length.
    const COUNT: usize;
}

impl<const N: usize> Counted for [(); N] {
    const COUNT: usize = N;
}

/// Byte `position` of `n`.
pub const fn byte(n: usize, position: u32) -> u8 {
    (n as u64 >> (8 * position)) as u8
}

/// The value of a static leaf.
pub const fn constant<I: Int>() -> I {
    zero_sized()
}

/// `-n`.
pub const fn minus<N: Nat>(_: N) -> Minus<N> {
    zero_sized()
}

/// The number with these bytes, least significant first.
pub type FromBytes<
    const A: u8,
    const B: u8,
    const C: u8 = 0,
    const D: u8 = 0,
    const E: u8 = 0,
    const F: u8 = 0,
    const G: u8 = 0,
    const H: u8 = 0,
> = Then<Then<Then<Then<Then<Then<Then<Then<U0, H>, G>, F>, E>, D>, C>, B>, A>;

/// The number `-N`.
pub type Minus<N> = <N as Nat>::Minus;
