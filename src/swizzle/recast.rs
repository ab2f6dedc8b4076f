//! A swizzle and its layout, counted in wider or narrower elements.

use super::function::{IsSwizzle, Swizzle};
use super::layout::Swizzled;
use crate::algebra::{Downcast, Upcast};
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::layout::IsLayout;
use crate::meta::{
    And, Difference, Extent, False, IfNat, Int, IsPowerOfTwo, Less, Log2, Nat, Not, RefuseIf, Require, SealedWith, Sum,
    Then, Times, True, U0, cause, holds,
};

/// The bound of a swizzle's `upcast` and `downcast`, by the static factor `N`.
#[diagnostic::on_unimplemented(
    message = "cannot recast a swizzle: the factor is not static, or generic code needs the bound `Recast`",
    label = "not known to hold"
)]
pub trait Recast<N, Wider>: IsSwizzle + SealedWith<N> {
    /// The same swizzle, on the new elements.
    type Output: IsSwizzle;
}

impl<B, M, S, N: Nat> SealedWith<N> for Swizzle<B, M, S> {}

type PowerStatus<N> = Require<IsPowerOfTwo<N>, cause::NotPowerOfTwo, N>;
/// `A - B`, or 0.
type Excess<A, B> = IfNat<Less<A, B>, U0, Difference<A, B>>;

/// A group may be wider than the runs that the swizzle leaves whole. Then the bits that only move
/// elements within a group are dropped, unless they are the ones that decide the move.
#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<B: Nat, M: Nat, S: Int, N: Nat> Recast<N, True> for Swizzle<B, M, S>
where
    Then<PowerStatus<N>, RefuseIf<And<And<S::Negative, Not<B::Zero>>, Less<M, Log2<N>>>, cause::SplitsGroups, N>>:
        holds::Upcast,
{
    type Output = Swizzle<Excess<B, Excess<Log2<N>, M>>, Excess<M, Log2<N>>, S>;
}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<B: Nat, M: Nat, S: Int, N: Nat> Recast<N, False> for Swizzle<B, M, S>
where
    PowerStatus<N>: holds::Downcast,
{
    type Output = Swizzle<B, Sum<M, Log2<N>>, S>;
}

impl<B: Nat, M: Nat, S: Int> Swizzle<B, M, S> {
    /// The swizzle of groups of `n` elements, where `n` is a static power of two. It turns a swizzle
    /// of byte addresses, as Hopper's are given, into one of elements of `n` bytes.
    ///
    /// Law: `R(x / n) = A(x) / n`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let halves = layout!((8, 64):(64, 1)).swizzled(swizzle!(3, 4, 3).upcast(shape!(2)));
    /// assert!(halves.offsets().take(4).eq([0, 72, 144, 216]));
    /// ```
    #[doc(alias = "smem_ptr_flag", alias = "as_position_independent_swizzle_layout")]
    #[inline]
    pub const fn upcast<N: Copy, W: IsSwizzle>(self, _n: N) -> W
    where
        Self: Recast<N, True, Output = W>,
    {
        W::NEW
    }

    /// The swizzle of `n` parts of an element, where `n` is a static power of two.
    ///
    /// Law: `R(n·x + part) = n·A(x) + part`.
    #[inline]
    pub const fn downcast<N: Copy, W: IsSwizzle>(self, _n: N) -> W
    where
        Self: Recast<N, False, Output = W>,
    {
        W::NEW
    }
}

impl<W: IsSwizzle, L: IsLayout, B: Extent> Swizzled<W, L, B> {
    /// [`Layout::upcast`](crate::Layout::upcast), under the swizzle's own [`upcast`](Swizzle::upcast).
    ///
    /// # Panics
    ///
    /// Where that method does, or if this is a slice that starts inside a group.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let halves = layout!((8, 64):(64, 1)).swizzled(swizzle!(3, 3, 3));
    /// assert_eq!(halves.upcast(shape!(8)), layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3)));
    /// assert_eq!(halves.upcast(shape!(8)).downcast(shape!(8)), halves);
    /// ```
    #[inline]
    #[track_caller]
    pub fn upcast<N: Nat, V: IsSwizzle, O: IsLayout>(self, n: N) -> Swizzled<V, O, Base<B>>
    where
        W: Recast<N, True, Output = V>,
        L: Upcast<N, Output = O>,
    {
        or_panic(self.try_upcast(n))
    }

    /// [`upcast`](Self::upcast), with an error in place of a panic.
    #[inline]
    pub fn try_upcast<N: Nat, V: IsSwizzle, O: IsLayout>(self, n: N) -> Result<Swizzled<V, O, Base<B>>, Error>
    where
        W: Recast<N, True, Output = V>,
        L: Upcast<N, Output = O>,
    {
        let (base, size) = (self.base().get() as isize, N::VALUE as isize);
        require(base % size == 0, Cause::PartialGroups.of(N::VALUE, 0)).map_err(|fault| fault.during(Verb::Upcast))?;
        Ok(Swizzled::new(Extent::from_value((base / size) as usize), self.plain().try_upcast(n)?))
    }

    /// [`Layout::downcast`](crate::Layout::downcast), under the swizzle's own
    /// [`downcast`](Swizzle::downcast). It panics where that method does.
    #[inline]
    #[track_caller]
    pub fn downcast<N: Nat, V: IsSwizzle, O: IsLayout>(self, n: N) -> Swizzled<V, O, Base<B>>
    where
        W: Recast<N, False, Output = V>,
        L: Downcast<N, Output = O>,
    {
        or_panic(self.try_downcast(n))
    }

    /// [`downcast`](Self::downcast), with an error in place of a panic.
    #[inline]
    pub fn try_downcast<N: Nat, V: IsSwizzle, O: IsLayout>(self, n: N) -> Result<Swizzled<V, O, Base<B>>, Error>
    where
        W: Recast<N, False, Output = V>,
        L: Downcast<N, Output = O>,
    {
        let base = (self.base().get() as isize).checked_mul(N::VALUE as isize);
        let base = base.ok_or(Cause::TooLarge.fault().during(Verb::Downcast))?;
        Ok(Swizzled::new(Extent::from_value(base as usize), self.plain().try_downcast(n)?))
    }
}

/// The type of the base after a recast: still `U0` if `B` is, else `usize`.
type Base<B> = Times<B, usize>;
