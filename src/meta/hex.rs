//! Hexadecimal digits, whose arithmetic is a table.
//!
//! A solver limits how deep a computation may nest, and rust-analyzer's limit is only 50. So a
//! [`Nat`] recurses once for every four of its bits, and looks up the rest here.

use super::{Bool, False, Nat, True};
use typenum::UInt;

/// The table entry for `Left + Self`, `Left - Self` and so on. `C` is the carry from the digits below.
pub trait With<Left> {
    type Sum: Hex;
    type SumAndOne: Hex;
    type Carry<C: Bool>: Bool;
    type Difference: Hex;
    type DifferenceLessOne: Hex;
    /// `Left < Self + C`, which is also whether the difference borrows.
    type Less<C: Bool>: Bool;
    type Same: Bool;
    /// The two digits of `Left·Self + C`, where `C` is 0 or less than `Self`.
    type ProductLow<C: Hex>: Hex;
    type ProductHigh<C: Hex>: Hex;
    /// Division by 0 gives 0, and leaves everything over.
    type Quotient: Hex;
    type Remainder: Hex;
}

include!(concat!(env!("OUT_DIR"), "/hex.rs"));

/// A number other than 0. Only such a number may have more digits appended, which rules out leading zeros.
/// Anyone can write `UInt<UTerm, B0>`, but [`Nat`]'s arithmetic would go wrong on it, and unsafe code trusts that.
pub trait HasDigits {}

impl<U, B> HasDigits for UInt<U, B> {}

/// typenum's type for the number `High`, followed by four bits.
pub type FourBits<High, A, B, C, D> = UInt<UInt<UInt<UInt<High, A>, B>, C>, D>;

/// Calls `$each!` with a list of each digit's name, value, typenum type, and bits.
macro_rules! with_digits {
    ($each:ident) => {
        $each! {
            X0 0 U0 [False False False False], X1 1 U1 [False False False True],
            X2 2 U2 [False False True False], X3 3 U3 [False False True True],
            X4 4 U4 [False True False False], X5 5 U5 [False True False True],
            X6 6 U6 [False True True False], X7 7 U7 [False True True True],
            X8 8 U8 [True False False False], X9 9 U9 [True False False True],
            X10 10 U10 [True False True False], X11 11 U11 [True False True True],
            X12 12 U12 [True True False False], X13 13 U13 [True True False True],
            X14 14 U14 [True True True False], X15 15 U15 [True True True True],
        }
    };
}
pub(super) use with_digits;

macro_rules! hex {
    ($($X:ident $value:literal $U:ident [$($bit:ident)*],)*) => {
        /// One digit. It has a table entry with each digit on its left.
        pub trait Hex: $(With<$X> +)* Sized {
            type Nat: Nat;
            /// `16·High + Self`.
            type After<High: Nat + HasDigits>: Nat;
        }

        $(
            pub struct $X;

            impl Hex for $X {
                type Nat = typenum::$U;
                type After<High: Nat + HasDigits> = FourBits<High, $($bit),*>;
            }
        )*
    };
}

with_digits!(hex);

pub type IfHex<C, Then, Else> = <C as Bool>::Hex<Then, Else>;
