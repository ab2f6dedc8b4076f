//! The solver's arithmetic against the processor's. Unsafe code trusts these results.

use super::literal::{FromBytes, byte};
use super::*;
use typenum::Bit;

/// typenum's own reading of a number, which shares no code with [`Nat`].
fn value<N: Nat>() -> u64 {
    N::U64
}

fn check_pair<A: Nat, B: Nat>() {
    let (a, b) = (value::<A>(), value::<B>());
    assert_eq!(value::<Sum<A, B>>(), a + b, "{a} + {b}");
    assert_eq!(value::<A::Mul<B>>(), a * b, "{a} * {b}");
    if let Some(difference) = a.checked_sub(b) {
        assert_eq!(value::<Difference<A, B>>(), difference, "{a} - {b}");
    }
    let division = (value::<<A::Div<B> as Division>::Quotient>(), value::<<A::Div<B> as Division>::Remainder>());
    assert_eq!(division, (a.checked_div(b).unwrap_or(0), a.checked_rem(b).unwrap_or(a)), "{a} / {b}");
    let order = (Less::<A, B>::BOOL, AtMost::<A, B>::BOOL, Equal::<A, B>::BOOL);
    assert_eq!(order, (a < b, a <= b, a == b), "{a} against {b}");
}

fn check_one<N: Nat>(n: u64) {
    assert_eq!((value::<N>(), N::VALUE as u64, value::<Next<N>>()), (n, n, n + 1));
    assert_eq!(value::<N::Width>(), u64::from(u64::BITS - n.leading_zeros()), "{n}");
    assert_eq!((N::Zero::BOOL, N::One::BOOL, N::IsOdd::BOOL), (n == 0, n == 1, n % 2 == 1), "{n}");
    if n < 1 << 20 {
        assert_eq!(size_of::<Few<N>>() as u64, 2 * n);
    }
}

/// `[u16; N]`, or an empty array for an `N` too large for every target.
type Few<N> = <IfNat<Less<N, typenum::U1048576>, N, U0> as Nat>::Elements<u16>;

macro_rules! number {
    ($n:literal) => { FromBytes<{ byte($n, 0) }, { byte($n, 1) }, { byte($n, 2) }, { byte($n, 3) }> };
}

macro_rules! check_all {
    ($($n:literal)*) => { check_all!([$($n)*] $($n)*) };
    ($all:tt $($a:literal)*) => {$(
        check_one::<number!($a)>($a);
        check_all!(@row $a $all);
    )*};
    (@row $a:literal [$($b:literal)*]) => { $(check_pair::<number!($a), number!($b)>();)* };
}

#[test]
fn every_pair_of_digits_agrees() {
    check_all!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

#[test]
fn carries_round_divisors_and_long_divisions_agree() {
    check_all!(0 1 2 4 7 8 15 16 17 48 0x9d 0xff 0x100 0x780 0xabc 0xfff0 50257 0x2e6_5b41 0xffff_ffff);
}
