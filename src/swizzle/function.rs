//! A swizzle, as a function of one offset.

use crate::meta::{
    Abs, AtMost, IfNat, Int, IsizeWidth, Less, Nat, NatOf, Negative, Next, Require, Sealed, Sum, TwoTo, U0, all, cause,
    holds,
};
use core::fmt;
use core::marker::PhantomData;

/// XORs `B` bits of an offset into `B` others, leaving the lowest `M` alone.
///
/// The bits from `M + S` go into those from `M`. If `S` is negative, those from `M` go into those
/// from `M - S`. Either way a swizzle is its own inverse. [`swizzle!`](crate::swizzle!) makes one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Swizzle<B, M, S>(PhantomData<(B, M, S)>);

/// Builds a [`Swizzle`] from CuTe's three numbers, each a literal or a constant in braces.
///
/// ```
/// use strida::prelude::*;
///
/// assert_eq!(swizzle!(3, 0, 3).apply(0b101_000), 0b101_101);
/// ```
#[macro_export]
macro_rules! swizzle {
    ($($numbers:tt)*) => { $crate::__private::swizzle($crate::shape!($($numbers)*)) };
}

/// The numbers `(B, M, S)` of a [`Swizzle`] whose two runs of bits do not overlap.
#[diagnostic::on_unimplemented(
    message = "cannot swizzle: expected three static integers, of which only the last may be negative",
    note = "write `swizzle!(bits, base, shift)`"
)]
pub trait ValidSwizzle: Sealed {
    /// The swizzle with these numbers.
    type Output: IsSwizzle;
}

/// The next solver reports the first clause of an impl that fails, so this repeats the message.
#[diagnostic::on_unimplemented(
    message = "cannot swizzle: expected three static integers, of which only the last may be negative",
    note = "write `swizzle!(bits, base, shift)`"
)]
pub trait ThreeNumbers {}

#[diagnostic::do_not_recommend]
impl<B: Nat, M: Nat, S: Int<Abs: Nat>> ThreeNumbers for (B, M, S) {}

type OffsetWidth = Next<IsizeWidth>;

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<B, M, S> ValidSwizzle for (B, M, S)
where
    Self: ThreeNumbers,
    B: Nat,
    M: Nat,
    S: Int<Abs: Nat>,
    all![
        Require<Less<Sum<Sum<B, M>, S::Abs>, OffsetWidth>, cause::SwizzleWidth>,
        Require<AtMost<B, S::Abs>, cause::SwizzleOverlap, S::Abs, B>,
    ]: holds::ValidSwizzle,
{
    type Output = Swizzle<B, M, S>;
}

/// Any [`Swizzle`]: the bound for generic code.
pub trait IsSwizzle: Copy + Sealed + fmt::Display + Send + Sync + Unpin + 'static {
    /// The count of bits that move, the lowest bit that takes part, and the shift.
    const NUMBERS: (u32, u32, i32);
    #[doc(hidden)]
    const NEW: Self;

    /// See [`Swizzle::apply`].
    #[inline(always)]
    fn apply(self, offset: usize) -> usize {
        apply(Self::NUMBERS, offset)
    }
}

/// Applies the valid swizzle with these numbers.
#[inline(always)]
pub const fn apply((bits, base, shift): (u32, u32, i32), offset: usize) -> usize {
    let low = ((1 << bits) - 1) << base;
    if shift >= 0 { offset ^ (offset >> shift & low) } else { offset ^ (offset & low) << -shift }
}

impl<B, M, S> Sealed for Swizzle<B, M, S> {}

impl<B: Nat, M: Nat, S: Int> IsSwizzle for Swizzle<B, M, S> {
    // Anyone can name this type without `ValidSwizzle`, and views trust a swizzle to be a permutation.
    const NUMBERS: (u32, u32, i32) = {
        let distance = S::STATIC_VALUE.unsigned_abs();
        let width = B::VALUE.saturating_add(M::VALUE).saturating_add(distance);
        assert!(
            B::VALUE <= distance && width < usize::BITS as usize,
            "cannot swizzle: the two runs of bits overlap, or reach past those of an offset"
        );
        (B::VALUE as u32, M::VALUE as u32, S::STATIC_VALUE as i32)
    };
    const NEW: Self = Self(PhantomData);
}

impl<B: Nat, M: Nat, S: Int> Swizzle<B, M, S> {
    /// The swizzled offset.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(swizzle!(2, 0, -2).apply(0b00_11), 0b11_11);
    /// ```
    #[inline(always)]
    pub const fn apply(self, offset: usize) -> usize {
        apply(Self::NUMBERS, offset)
    }
}

/// What `swizzle!` calls.
pub const fn swizzle<N: ValidSwizzle<Output = W> + Copy, W: IsSwizzle>(_: N) -> W {
    W::NEW
}

/// CuTe's form: `Sw<3,0,3>`.
impl<B: Nat, M: Nat, S: Int> fmt::Display for Swizzle<B, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bits, base, shift) = Self::NUMBERS;
        write!(f, "Sw<{bits},{base},{shift}>")
    }
}

impl<B: Nat, M: Nat, S: Int> fmt::Debug for Swizzle<B, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The length of the aligned blocks of offsets that a swizzle permutes, each within itself.
#[inline(always)]
pub(crate) const fn block((bits, base, shift): (u32, u32, i32)) -> usize {
    1 << (bits + base + if shift < 0 { shift.unsigned_abs() } else { 0 })
}

/// After how many offsets a swizzle repeats itself.
#[inline(always)]
pub(crate) const fn pattern((bits, base, shift): (u32, u32, i32)) -> usize {
    1 << (bits + base + shift.unsigned_abs())
}

/// How many offsets from `start` on are certain to stay neighbours under a swizzle.
#[inline]
pub(crate) const fn run_from((bits, base, _): (u32, u32, i32), start: usize) -> usize {
    if bits == 0 { usize::MAX } else { (1 << base) - start % (1 << base) }
}

/// [`block`], as a type.
pub type Block<B, M, S> = TwoTo<Sum<Sum<B, M>, IfNat<Negative<S>, NatOf<Abs<S>>, U0>>>;
