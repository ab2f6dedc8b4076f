//! Arithmetic on typenum's unsigned types.
//!
//! typenum's own operators need a bound at every use, and its division nests too deep for
//! large numbers. These are total, and recurse once for each bit.

use super::array::Halves;
use super::decimal::{Digits, Group, Zeros};
use super::{And, Array, Bool, False, IfNat, Int, Not, Or, Sealed, True, U0, U1, Xor};
use core::mem;
use typenum::{NInt, UInt, UTerm, Unsigned};

/// A static extent: one of typenum's unsigned integers, such as `U8`.
#[diagnostic::on_unimplemented(message = "cannot use `{Self}` as a static extent")]
pub trait Nat: Unsigned + Sealed + Send + Sync + Unpin {
    /// The number, saturating at `usize::MAX` where typenum's `USIZE` wraps.
    const VALUE: usize;
    /// The only value of this type.
    const NEW: Self;

    #[doc(hidden)]
    type Half: Nat;
    #[doc(hidden)]
    type IsOdd: Bool;
    #[doc(hidden)]
    type Zero: Bool;
    #[doc(hidden)]
    type One: Bool;
    #[doc(hidden)]
    type Double: Nat;
    #[doc(hidden)]
    type Next: Nat;
    #[doc(hidden)]
    type Minus: Int;
    /// The count of binary digits.
    #[doc(hidden)]
    type Width: Nat;
    #[doc(hidden)]
    type Add<R: Nat, Carry: Bool>: Nat;
    /// Meaningless where `R` is the larger.
    #[doc(hidden)]
    type Sub<R: Nat, Borrow: Bool>: Nat;
    /// `Self < R + OrEqual`.
    #[doc(hidden)]
    type Less<R: Nat, OrEqual: Bool>: Bool;
    #[doc(hidden)]
    type Equal<R: Nat>: Bool;
    #[doc(hidden)]
    type Mul<R: Nat>: Nat;
    /// Division by 0 gives 0, and leaves everything over.
    #[doc(hidden)]
    type Div<R: Nat>: Division;
    /// Given half of a dividend divided by [`Nat::Divisor`], the whole of it divided by `Self`.
    #[doc(hidden)]
    type BringDown<SoFar: Division, Bit: Bool>: Division;
    /// A factor of 2 cancels against the dividend's, so powers of two need no subtraction.
    #[doc(hidden)]
    type Divisor: Nat;
    #[doc(hidden)]
    type Digits: Digits;
    #[doc(hidden)]
    type Array<T: Copy>: Array<T>;
}

impl Sealed for UTerm {}
impl<U, B> Sealed for UInt<U, B> {}

/// What a digit 0 may follow. Anyone can write `UInt<UTerm, B0>`, but the operations here would go
/// wrong on a leading zero, and unsafe code trusts their results.
pub trait HasDigits {}

impl<U, B> HasDigits for UInt<U, B> {}

static_assertions::assert_not_impl_any!(UInt<UTerm, False>: Nat);
static_assertions::assert_not_impl_any!(UInt<UInt<UTerm, False>, True>: Nat);

/// The value of a typenum integer or a tuple of them, since `default` is not `const`.
pub(crate) const fn zero_sized<N: Default>() -> N {
    assert!(size_of::<N>() == 0);
    // SAFETY: the type has no bytes, so this is the same value that `Default` hands to anyone.
    unsafe { mem::zeroed() }
}

#[diagnostic::do_not_recommend]
impl Nat for UTerm {
    const VALUE: usize = 0;
    const NEW: Self = UTerm;

    type Half = U0;
    type IsOdd = False;
    type Zero = True;
    type One = False;
    type Double = U0;
    type Next = U1;
    type Minus = U0;
    type Width = U0;
    type Add<R: Nat, Carry: Bool> = IfNat<Carry, R::Next, R>;
    type Sub<R: Nat, Borrow: Bool> = U0;
    type Less<R: Nat, OrEqual: Bool> = Or<OrEqual, Not<R::Zero>>;
    type Equal<R: Nat> = R::Zero;
    type Mul<R: Nat> = U0;
    type Div<R: Nat> = (U0, U0);
    type BringDown<SoFar: Division, Bit: Bool> = (U0, Bit::After<SoFar::Remainder>);
    type Divisor = U0;
    type Digits = Group<Zeros, ()>;
    type Array<T: Copy> = [T; 0];
}

#[diagnostic::do_not_recommend]
impl<U: Nat + HasDigits> Nat for UInt<U, False> {
    const VALUE: usize = U::VALUE.saturating_mul(2);
    const NEW: Self = zero_sized();

    type Half = U;
    type IsOdd = False;
    type Zero = False;
    type One = False;
    type Double = UInt<Self, False>;
    type Next = UInt<U, True>;
    type Minus = NInt<Self>;
    type Width = Next<U::Width>;
    type Add<R: Nat, Carry: Bool> = Bits<U::Add<R::Half, And<Carry, R::IsOdd>>, Xor<Carry, R::IsOdd>>;
    type Sub<R: Nat, Borrow: Bool> = Bits<U::Sub<R::Half, Or<Borrow, R::IsOdd>>, Xor<Borrow, R::IsOdd>>;
    type Less<R: Nat, OrEqual: Bool> = U::Less<R::Half, Or<OrEqual, R::IsOdd>>;
    type Equal<R: Nat> = And<Not<R::IsOdd>, U::Equal<R::Half>>;
    type Mul<R: Nat> = Double<U::Mul<R>>;
    type Div<R: Nat> = R::BringDown<U::Div<R::Divisor>, False>;
    type BringDown<SoFar: Division, Bit: Bool> = (SoFar::Quotient, Bit::After<SoFar::Remainder>);
    type Divisor = U;
    type Digits = <U::Digits as Digits>::Double<False>;
    type Array<T: Copy> = Halves<U::Array<T>, [T; 0]>;
}

#[diagnostic::do_not_recommend]
impl<U: Nat> Nat for UInt<U, True> {
    const VALUE: usize = U::VALUE.saturating_mul(2) | 1;
    const NEW: Self = zero_sized();

    type Half = U;
    type IsOdd = True;
    type Zero = False;
    type One = U::Zero;
    type Double = UInt<Self, False>;
    type Next = Double<U::Next>;
    type Minus = NInt<Self>;
    type Width = Next<U::Width>;
    type Add<R: Nat, Carry: Bool> = Bits<U::Add<R::Half, Or<Carry, R::IsOdd>>, Not<Xor<Carry, R::IsOdd>>>;
    type Sub<R: Nat, Borrow: Bool> = Bits<U::Sub<R::Half, And<Borrow, R::IsOdd>>, Not<Xor<Borrow, R::IsOdd>>>;
    type Less<R: Nat, OrEqual: Bool> = U::Less<R::Half, And<OrEqual, R::IsOdd>>;
    type Equal<R: Nat> = And<R::IsOdd, U::Equal<R::Half>>;
    type Mul<R: Nat> = Sum<Double<U::Mul<R>>, R>;
    type Div<R: Nat> = R::BringDown<U::Div<R::Divisor>, True>;
    type BringDown<SoFar: Division, Bit: Bool> = Reduce<SoFar::Quotient, Bit::After<SoFar::Remainder>, Self>;
    type Divisor = Self;
    type Digits = <U::Digits as Digits>::Double<True>;
    type Array<T: Copy> = Halves<U::Array<T>, [T; 1]>;
}

/// A quotient and a remainder.
pub trait Division {
    type Quotient: Nat;
    type Remainder: Nat;
    /// The quotient, rounded up.
    type Ceiling: Nat;
}

impl<Q: Nat, R: Nat> Division for (Q, R) {
    type Quotient = Q;
    type Remainder = R;
    type Ceiling = IfNat<R::Zero, Q, Q::Next>;
}

/// One step of long division: the next bit of the quotient says whether `D` goes into `R`.
type Reduce<Q, R, D> = (Bits<Q, Not<Less<R, D>>>, IfNat<Less<R, D>, R, Difference<R, D>>);
type Bits<High, Low> = <Low as Bool>::After<High>;
type Double<N> = <N as Nat>::Double;

pub type Next<N> = <N as Nat>::Next;
pub type Sum<A, B> = <A as Nat>::Add<B, False>;
pub type Difference<A, B> = <A as Nat>::Sub<B, False>;
pub type Less<A, B> = <A as Nat>::Less<B, False>;
pub type AtMost<A, B> = <A as Nat>::Less<B, True>;
pub type Equal<A, B> = <A as Nat>::Equal<B>;
pub type ArrayOf<T, N> = <N as Nat>::Array<T>;
