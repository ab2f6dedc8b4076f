//! Extents: static or run-time, and never negative.
//!
//! Arithmetic gives a static result from static operands, and `usize` otherwise. A comparison is
//! true only where it is certain, so both it and its opposite are false for a run-time operand.

use super::{
    And, AtMost, Bool, Difference, Division, Equal, False, IfExtent, IfNat, Int, Less, Nat, Not, Sealed, Sum, True, U0,
    U1,
};

/// A leaf of a shape: a `usize`, or one of typenum's unsigned integers.
// Every extent is a shape and a tiler, so a value that is neither ends up with this message.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as a tiler, a shape or an extent",
    label = "none of those",
    note = "an extent is a `usize`, or a static integer from `shape!`; a shape is an extent or a tuple of shapes",
    note = "a tiler is a shape that may also hold layouts and `..`; pass each by value"
)]
pub trait Extent: Copy + Default + Sealed + Send + Sync + Unpin + 'static {
    /// The number.
    fn get(self) -> usize;

    /// The value `n`, or the type's own if it is static.
    #[doc(hidden)]
    fn from_value(n: usize) -> Self;

    /// Whether it is static.
    #[doc(hidden)]
    type Known: Bool;
    /// The static number. It is 1 for a run-time extent, which is a harmless operand.
    #[doc(hidden)]
    type Nat: Nat;
    #[doc(hidden)]
    type IsZero: Bool;
    #[doc(hidden)]
    type IsOne: Bool;
    #[doc(hidden)]
    type Negated: Int;
    /// The last coordinate: one less, but 0 for 0.
    #[doc(hidden)]
    type Last: Extent;
    /// Makes a result `N` run-time if the operand `Self` is: `U4::Lift<U7>` is `U7`, and `usize::Lift<U7>` is `usize`.
    #[doc(hidden)]
    type Lift<N: Nat>: Extent;
    #[doc(hidden)]
    type Plus<B: Extent>: Extent;
    #[doc(hidden)]
    type Over<B: Extent>: Extent;
    #[doc(hidden)]
    type CeilOver<B: Extent>: Extent;
    #[doc(hidden)]
    type Below<B: Extent>: Bool;
    #[doc(hidden)]
    type Same<B: Extent>: Bool;
    #[doc(hidden)]
    type Multiple<B: Extent>: Bool;
    // These three dispatch on each operand in turn, not through an `If`. That lets generic code
    // see that the compact layout of static extents is static.
    #[doc(hidden)]
    type Times<B: Extent>: Extent;
    #[doc(hidden)]
    type TimesNat<N: Nat>: Extent;
    #[doc(hidden)]
    type ZeroIf<C: Bool>: Extent;
}

#[diagnostic::do_not_recommend]
impl<N: Nat> Extent for N {
    #[inline(always)]
    fn get(self) -> usize {
        N::VALUE
    }

    #[inline(always)]
    fn from_value(_: usize) -> Self {
        N::NEW
    }

    type Known = True;
    type Nat = N;
    type IsZero = N::Zero;
    type IsOne = N::One;
    type Negated = N::Minus;
    type Last = IfNat<N::Zero, U0, Difference<N, U1>>;
    type Lift<M: Nat> = M;
    type Plus<B: Extent> = B::Lift<Sum<N, B::Nat>>;
    type Over<B: Extent> = <N::Div<B::Nat> as Division>::Floor<B>;
    type CeilOver<B: Extent> = <N::Div<B::Nat> as Division>::Ceiling<B>;
    type Below<B: Extent> = And<B::Known, Less<N, B::Nat>>;
    type Same<B: Extent> = And<B::Known, Equal<N, B::Nat>>;
    type Multiple<B: Extent> = <N::Div<B::Nat> as Division>::Exact<B>;
    type Times<B: Extent> = B::TimesNat<N>;
    type TimesNat<M: Nat> = M::Mul<N>;
    type ZeroIf<C: Bool> = IfNat<C, U0, N>;
}

impl Sealed for usize {}

#[diagnostic::do_not_recommend]
impl Extent for usize {
    #[inline(always)]
    fn get(self) -> usize {
        self
    }

    #[inline(always)]
    fn from_value(n: usize) -> Self {
        n
    }

    type Known = False;
    type Nat = U1;
    type IsZero = False;
    type IsOne = False;
    type Negated = isize;
    type Last = usize;
    type Lift<M: Nat> = usize;
    type Plus<B: Extent> = usize;
    type Over<B: Extent> = usize;
    type CeilOver<B: Extent> = usize;
    type Below<B: Extent> = False;
    type Same<B: Extent> = False;
    type Multiple<B: Extent> = False;
    type Times<B: Extent> = IfExtent<B::IsZero, U0, usize>;
    type TimesNat<M: Nat> = IfExtent<M::Zero, U0, usize>;
    type ZeroIf<C: Bool> = IfExtent<C, U0, usize>;
}

pub type NatOf<A> = <A as Extent>::Nat;
pub type Known<A> = <A as Extent>::Known;
pub type BothKnown<A, B> = And<Known<A>, Known<B>>;
pub type IsZero<A> = <A as Extent>::IsZero;
pub type IsOne<A> = <A as Extent>::IsOne;

pub type Last<A> = <A as Extent>::Last;
pub type Plus<A, B> = <A as Extent>::Plus<B>;
/// A static 0 absorbs a run-time factor.
pub type Times<A, B> = <A as Extent>::Times<B>;
/// `A / B`, rounded down.
pub type Over<A, B> = <A as Extent>::Over<B>;
pub type CeilOver<A, B> = <A as Extent>::CeilOver<B>;
/// `A % B`. A run-time operand counts as 1, so the result then means nothing.
pub type Modulo<A, B> = <<NatOf<A> as Nat>::Div<NatOf<B>> as Division>::Remainder;
pub type Min<A, B> = IfExtent<Below<A, B>, A, IfExtent<Known<A>, B, usize>>;

pub type Below<A, B> = <A as Extent>::Below<B>;
pub type NotBelow<A, B> = And<BothKnown<A, B>, Not<Below<A, B>>>;
pub type Same<A, B> = <A as Extent>::Same<B>;
pub type Differ<A, B> = And<BothKnown<A, B>, Not<Same<A, B>>>;
/// Whether `A` is certain to be a multiple of `B`.
pub type Multiple<A, B> = <A as Extent>::Multiple<B>;
pub type NotMultiple<A, B> = And<BothKnown<A, B>, Not<Multiple<A, B>>>;
/// Whether the extent is static and above 1, so that its leaf is certain to take a step.
pub type Moves<A> = Below<U1, A>;

/// The count of binary digits in `isize::MAX`. rust-analyzer could not evaluate a constant here.
#[cfg(target_pointer_width = "64")]
pub type IsizeWidth = typenum::U63;
#[cfg(target_pointer_width = "32")]
pub type IsizeWidth = typenum::U31;
#[cfg(target_pointer_width = "16")]
pub type IsizeWidth = typenum::U15;

/// Whether a static extent is at most `isize::MAX`. A run-time one passes.
pub type FitsIsize<A> = AtMost<<NatOf<A> as Nat>::Width, IsizeWidth>;
