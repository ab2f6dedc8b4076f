//! Constants of any size as typenum types. typenum names only some, so the macros pass the
//! bytes of the others as const parameters.

use super::{Int, Nat, nat::zero_sized};
use typenum::{B0, B1, U0, UInt};

pub struct Byte<const N: u8>;

pub trait ShiftIn {
    /// `256·N + Self`.
    type After<N: Nat>: Nat;
}

include!(concat!(env!("OUT_DIR"), "/literals.rs"));

/// A list of bytes, least significant first.
pub trait Bytes {
    type Number: Nat;
}

impl Bytes for () {
    type Number = U0;
}

impl<Low: ShiftIn, High: Bytes> Bytes for (Low, High) {
    type Number = Low::After<High::Number>;
}

/// Byte `position` of `n`.
pub const fn byte(n: usize, position: u32) -> u8 {
    (n as u64 >> (8 * position)) as u8
}

/// The value of a static leaf.
pub const fn constant<I: Int>() -> I {
    zero_sized()
}

/// The number with these bytes, least significant first.
pub type FromBytes<
    const A: u8,
    const B: u8,
    const C: u8,
    const D: u8,
    const E: u8,
    const F: u8,
    const G: u8,
    const H: u8,
> = <(Byte<A>, (Byte<B>, (Byte<C>, (Byte<D>, (Byte<E>, (Byte<F>, (Byte<G>, (Byte<H>, ())))))))) as Bytes>::Number;

/// The number `-N`.
pub type Minus<N> = <N as Nat>::Minus;
