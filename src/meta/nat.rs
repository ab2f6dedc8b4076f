//! Arithmetic on typenum's unsigned types.
//!
//! typenum's own operators need a bound at every use, and nest once or more for each bit. These
//! are total, and take a number as its last [`Hex`] digit and the number above that.

use super::array::Sixteens;
use super::decimal::{Digits, Group, Zeros};
use super::hex::{
    FourBits, HasDigits, Hex, IfHex, With, X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15,
    with_digits,
};
use super::{Array, Bool, Division, False, IfNat, Int, Not, Or, Sealed, True, U0, U1, U2};
use core::mem;
use typenum::{NInt, U3, U4, UInt, UTerm, Unsigned};

/// A static extent: one of typenum's unsigned integers, such as `U8`.
#[diagnostic::on_unimplemented(message = "cannot use `{Self}` as a static extent")]
pub trait Nat: Unsigned + Sealed + Send + Sync + Unpin {
    /// The number, saturating at `usize::MAX` where typenum's `USIZE` wraps.
    const VALUE: usize;
    /// The only value of this type.
    const NEW: Self;

    /// The number without its last digit.
    #[doc(hidden)]
    type High: Nat;
    #[doc(hidden)]
    type Low: Hex;
    /// `16·Self + D`.
    #[doc(hidden)]
    type Append<D: Hex>: Nat;
    /// Whether it has more than one digit.
    #[doc(hidden)]
    type Long: Bool;
    #[doc(hidden)]
    type IsOdd: Bool;
    #[doc(hidden)]
    type Zero: Bool;
    #[doc(hidden)]
    type One: Bool;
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
    /// `Self·D + Carry`, where `Carry` is 0 or less than `D`.
    #[doc(hidden)]
    type Scale<D: Hex, Carry: Hex>: Nat;
    #[doc(hidden)]
    type Mul<R: Nat>: Nat;
    /// `N·2^Self`.
    #[doc(hidden)]
    type Shift<N: Nat>: Nat;
    /// Division by 0 gives 0, and leaves everything over.
    #[doc(hidden)]
    type Div<R: Nat>: Division;
    /// `N / Self`, where `Q` and `R` are the quotient and the remainder of their last digits. Dispatching on
    /// the divisor lets 1, 2, 4, 8 and the multiples of 16 take a short cut past the long division.
    #[doc(hidden)]
    type Into<N: Nat, Q: Hex, R: Hex>: Division;
    /// The long division by an `R` that is not 0.
    #[doc(hidden)]
    type LongDiv<R: Nat>: Division;
    /// The number in decimal, for compile errors.
    #[doc(hidden)]
    type Digits: Digits;
    /// Laid out as `[T; Self]`.
    #[doc(hidden)]
    type Elements<T>;
    /// The same, and known to be `Copy`.
    #[doc(hidden)]
    type Array<T: Copy>: Array<T>;
}

impl Sealed for UTerm {}
impl<U, B> Sealed for UInt<U, B> {}

static_assertions::assert_not_impl_any!(UInt<UTerm, False>: Nat);
static_assertions::assert_not_impl_any!(UInt<UInt<UTerm, False>, True>: Nat);
static_assertions::assert_not_impl_any!(FourBits<UTerm, False, True, True, True>: Nat);
static_assertions::assert_not_impl_any!(FourBits<UInt<UTerm, False>, True, True, True, True>: Nat);

/// The value of a typenum integer or a tuple of them, since `default` is not `const`.
pub(crate) const fn zero_sized<N: Default>() -> N {
    assert!(size_of::<N>() == 0);
    // SAFETY: the assertion shows that `N` has no bytes, so there is no bit pattern to get wrong. It has a
    // value, the one that `Default` gives, so it is not uninhabited.
    unsafe { mem::zeroed() }
}

#[diagnostic::do_not_recommend]
impl Nat for UTerm {
    const VALUE: usize = 0;
    const NEW: Self = UTerm;

    type High = U0;
    type Low = X0;
    type Append<D: Hex> = D::Nat;
    type Long = False;
    type IsOdd = False;
    type Zero = True;
    type One = False;
    type Next = U1;
    type Minus = U0;
    type Width = U0;
    type Add<R: Nat, Carry: Bool> = Carry::Onto<R>;
    type Sub<R: Nat, Borrow: Bool> = U0;
    type Less<R: Nat, OrEqual: Bool> = Or<OrEqual, Not<R::Zero>>;
    type Equal<R: Nat> = R::Zero;
    type Scale<D: Hex, Carry: Hex> = Carry::Nat;
    type Mul<R: Nat> = U0;
    type Shift<N: Nat> = N;
    type Div<R: Nat> = (U0, U0);
    type Into<N: Nat, Q: Hex, R: Hex> = (U0, N);
    type LongDiv<R: Nat> = (U0, U0);
    type Digits = Group<Zeros, ()>;
    type Elements<T> = [T; 0];
    type Array<T: Copy> = [T; 0];
}

/// An item of the table's entry for the digit `$X` and the last digit of the number `$R`.
macro_rules! entry {
    ($X:ident, $R:ident, $($item:tt)+) => { <<$R as Nat>::Low as With<$X>>::$($item)+ };
}

/// The items that are the same for every number but 0. The number is `16·$High + $X`.
macro_rules! positive {
    ($High:ty, $X:ident $value:literal [$a:ident $b:ident $c:ident $d:ident]) => {
        const VALUE: usize = <$High>::VALUE.saturating_mul(16) | $value;
        const NEW: Self = zero_sized();

        type High = $High;
        type Low = $X;
        type Append<D: Hex> = D::After<Self>;
        type IsOdd = $d;
        type Zero = False;
        type Minus = NInt<Self>;
        type Shift<N: Nat> = <Difference<Self, U1> as Nat>::Shift<N::Scale<X2, X0>>;
        type Digits = Doubled<Doubled<Doubled<Doubled<<$High as Nat>::Digits, $a>, $b>, $c>, $d>;
    };
}

type Doubled<Decimal, Bit> = <Decimal as Digits>::Double<Bit>;
type Append<High, Low> = <High as Nat>::Append<Low>;
type Value<D> = <D as Hex>::Nat;
type SumDigit<X, D, Carry> = IfHex<Carry, <D as With<X>>::SumAndOne, <D as With<X>>::Sum>;
type DifferenceDigit<X, D, Borrow> = IfHex<Borrow, <D as With<X>>::DifferenceLessOne, <D as With<X>>::Difference>;

/// The items that are simpler for some numbers of one digit: 1, and the other factors of 16.
macro_rules! by_one_digit {
    (X1) => {
        type One = True;
        type Mul<R: Nat> = R;
        type Into<N: Nat, Q: Hex, R: Hex> = (N, U0);
    };
    (X2) => {
        by_one_digit!(X2, X8);
    };
    (X4) => {
        by_one_digit!(X4, X4);
    };
    (X8) => {
        by_one_digit!(X8, X2);
    };
    ($X:ident, $IntoSixteen:ident) => {
        type One = False;
        type Mul<R: Nat> = R::Scale<$X, X0>;
        type Into<N: Nat, Q: Hex, R: Hex> = (<N::High as Nat>::Scale<$IntoSixteen, Q>, R::Nat);
    };
    ($X:ident) => {
        type One = False;
        type Mul<R: Nat> = R::Scale<$X, X0>;
        type Into<N: Nat, Q: Hex, R: Hex> = N::LongDiv<Self>;
    };
}

/// The count of binary digits in four bits.
#[rustfmt::skip]
macro_rules! width {
    (True $b:ident $c:ident $d:ident) => { U4 };
    (False True $c:ident $d:ident) => { U3 };
    (False False True $d:ident) => { U2 };
    (False False False True) => { U1 };
}

/// The numbers from 1 to 15.
macro_rules! short {
    (X0 $value:tt $U:tt $bits:tt, $($X:ident $rest:tt $Us:ident $more:tt,)*) => {
        short!($($X $rest $Us $more,)* X0 16 U16 [],);
    };
    ($X:ident $value:tt $U:ident [$($bit:ident)+], $NextX:ident $next:tt $Next:ident $($rest:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl Nat for typenum::$U {
            positive!(U0, $X $value [$($bit)+]);
            by_one_digit!($X);

            type Long = False;
            type Next = typenum::$Next;
            type Width = width!($($bit)+);
            type Add<R: Nat, Carry: Bool> =
                Append<<entry!($X, R, Carry<Carry>) as Bool>::Onto<R::High>, SumDigit<$X, R::Low, Carry>>;
            type Sub<R: Nat, Borrow: Bool> = Value<DifferenceDigit<$X, R::Low, Borrow>>;
            type Less<R: Nat, OrEqual: Bool> = Or<R::Long, entry!($X, R, Less<OrEqual>)>;
            type Equal<R: Nat> = <R::Long as Bool>::Bool<False, entry!($X, R, Same)>;
            type Scale<D: Hex, Carry: Hex> =
                Append<Value<<D as With<$X>>::ProductHigh<Carry>>, <D as With<$X>>::ProductLow<Carry>>;
            type Div<R: Nat> = (
                IfNat<R::Long, U0, Value<entry!($X, R, Quotient)>>,
                IfNat<R::Long, Self, Value<entry!($X, R, Remainder)>>,
            );
            type LongDiv<R: Nat> = Self::Div<R>;
            type Elements<T> = [T; $value];
            type Array<T: Copy> = [T; $value];
        }

        short!(@next $NextX $next $Next $($rest)*);
    };
    (@next X0 $($end:tt)*) => {};
    (@next $($rest:tt)*) => { short!($($rest)*); };
}

with_digits!(short);

/// The items that are simpler for a longer number whose last digit is 0.
macro_rules! by_last_digit {
    (X0, $High:ident) => {
        type Mul<R: Nat> = Append<$High::Mul<R>, X0>;
        type Into<N: Nat, Q: Hex, R: Hex> = <<N::High as Nat>::Div<$High> as Division>::LeavingOver<N::Low>;
    };
    ($X:ident, $High:ident) => {
        type Mul<R: Nat> = Sum<R::Scale<$X, X0>, Append<$High::Mul<R>, X0>>;
        type Into<N: Nat, Q: Hex, R: Hex> = N::LongDiv<Self>;
    };
}

/// The numbers from 16 up, by their last digit.
macro_rules! long {
    ($($X:ident $value:tt $U:ident [$($bit:ident)+],)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<H: Nat + HasDigits> Nat for FourBits<H, $($bit),+> {
            positive!(H, $X $value [$($bit)+]);
            by_last_digit!($X, H);

            type Long = True;
            type One = False;
            type Next = Self::Add<U0, True>;
            type Width = Sum<H::Width, U4>;
            type Add<R: Nat, Carry: Bool> =
                Append<H::Add<R::High, entry!($X, R, Carry<Carry>)>, SumDigit<$X, R::Low, Carry>>;
            type Sub<R: Nat, Borrow: Bool> =
                Append<H::Sub<R::High, entry!($X, R, Less<Borrow>)>, DifferenceDigit<$X, R::Low, Borrow>>;
            type Less<R: Nat, OrEqual: Bool> = H::Less<R::High, entry!($X, R, Less<OrEqual>)>;
            // If the last digits differ, this compares `H` with 0, which is false since `H` is never 0.
            type Equal<R: Nat> = H::Equal<IfNat<entry!($X, R, Same), R::High, U0>>;
            type Scale<D: Hex, Carry: Hex> =
                Append<H::Scale<D, <D as With<$X>>::ProductHigh<Carry>>, <D as With<$X>>::ProductLow<Carry>>;
            type Div<R: Nat> = R::Into<Self, entry!($X, R, Quotient), entry!($X, R, Remainder)>;
            type LongDiv<R: Nat> = <H::LongDiv<R> as Division>::BringDown<$X, R>;
            type Elements<T> = Sixteens<H::Elements<T>, [T; $value]>;
            type Array<T: Copy> = Sixteens<H::Array<T>, [T; $value]>;
        }
    )*};
}

with_digits!(long);

pub type Next<N> = <N as Nat>::Next;
pub type Sum<A, B> = <A as Nat>::Add<B, False>;
pub type Difference<A, B> = <A as Nat>::Sub<B, False>;
pub type Less<A, B> = <A as Nat>::Less<B, False>;
pub type AtMost<A, B> = <A as Nat>::Less<B, True>;
pub type Equal<A, B> = <A as Nat>::Equal<B>;
pub type TwoTo<N> = <N as Nat>::Shift<U1>;
/// Rounded down, and 0 for 0.
pub type Log2<N> = IfNat<<N as Nat>::Zero, U0, Difference<<N as Nat>::Width, U1>>;
pub type IsPowerOfTwo<N> = Equal<TwoTo<Log2<N>>, N>;
pub type ArrayOf<T, N> = <N as Nat>::Array<T>;
