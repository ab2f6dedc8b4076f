//! The inverses of a swizzled layout.
//!
//! The inverse of `W ∘ L` is `R ∘ W`, where `R` is the inverse of `L`. If `R` moves each of the
//! swizzle's two runs of bits as a whole, that is `W' ∘ R`, where `W'` acts on the moved bits.

use super::function::{IsSwizzle, Swizzle};
use super::layout::Swizzled;
use crate::algebra::{ColumnsFirst, RightInverseOf, Simplified, TraceStatus, Traced};
use crate::layout::{IsLayout, NodeOf};
use crate::meta::{
    Abs, And, Bare, Call, CallStatus, CeilOver, Difference, Function, Head, IfInt, IfNat, Int, IsFine, IsLeaf,
    IsPowerOfTwo, Less, Log2, Multiple, Nat, NatOf, Node, Nth, Opposite, Or, Pair, Require, Same, Sealed, Second, Size,
    Step, Sum, TwoTo, U0, U1, cause, holds,
};
use typenum::U3;

/// The bound of [`Swizzled::right_inverse`].
pub trait Invertible: Sealed {
    /// The inverse.
    type Output;

    #[doc(hidden)]
    fn inverse(self) -> Self::Output;
}

/// An offset below `Len`, cut into: low bits, a run of `B`, the bits between, a run of `B`, the rest.
type Runs<B, M, Distance, Len> = ColumnsFirst<
    Bare<(TwoTo<M>, TwoTo<B>, TwoTo<Difference<Distance, B>>, TwoTo<B>, CeilOver<Len, Span<B, M, Distance>>)>,
>;
type Span<B, M, Distance> = TwoTo<Sum<Sum<B, M>, Distance>>;

/// Finds where the layout `R` moves the swizzle's two runs of bits. It gives a pair of leaves: the run that
/// the swizzle changes, and then the run that it reads.
pub struct Moving<B, M, S>(B, M, S);

type RunsOf<B, M, S, R> = Runs<B, M, NatOf<Abs<S>>, Size<R>>;
/// Mode `K` of `R` composed with [`Runs`]. The swizzle's runs are modes 1 and 3.
type Moved<B, M, S, R, K> = Nth<Traced<Simplified<R>, RunsOf<B, M, S, R>>, K>;
/// Whether the mode `A` is still one run of bits: a leaf whose stride is a power of two.
type IsRun<A> = And<IsLeaf<A>, IsPowerOfTwo<NatOf<Abs<Step<A>>>>>;

impl<B: Nat, M: Nat, S: Int> Function for Moving<B, M, S> {
    type Out<R: Node> =
        Pair<Moved<B, M, S, R, IfNat<S::Negative, U3, U1>>, Moved<B, M, S, R, IfNat<S::Negative, U1, U3>>>;
    type Status<R: Node> = Require<
        Or<
            B::Zero,
            And<
                And<R::IsStatic, Multiple<R::Size, Span<B, M, NatOf<S::Abs>>>>,
                And<
                    IsFine<TraceStatus<Simplified<R>, RunsOf<B, M, S, R>>>,
                    And<IsRun<Moved<B, M, S, R, U1>>, IsRun<Moved<B, M, S, R, U3>>>,
                >,
            >,
        >,
        cause::ScatteredBits,
    >;
}

/// The swizzle that XORs the `B` bits from bit `From` into those from bit `To`.
type Between<B, To, From> = Swizzle<
    B,
    IfNat<Less<To, From>, To, From>,
    IfInt<Less<To, From>, Difference<From, To>, Opposite<Difference<To, From>>>,
>;
type LowestBit<A> = Log2<NatOf<Abs<Step<A>>>>;
/// The swizzle `W'`, which acts on the pair of runs that [`Moving`] gives.
type Conjugate<B, Runs> = Between<B, LowestBit<Head<Runs>>, LowestBit<Second<Runs>>>;

impl<B: Nat, M: Nat, S: Int, L: IsLayout> Invertible for Swizzled<Swizzle<B, M, S>, L>
where
    CallStatus<Moving<B, M, S>, NodeOf<RightInverseOf<L>>>: holds::LeftInverse,
{
    type Output = Swizzled<Conjugate<B, Call<Moving<B, M, S>, NodeOf<RightInverseOf<L>>>>, RightInverseOf<L>>;

    #[inline]
    fn inverse(self) -> Self::Output {
        Swizzled::new(U0::NEW, crate::algebra::RightInverse::right_inverse(self.plain()))
    }
}

impl<W: IsSwizzle, L: IsLayout> Swizzled<W, L> {
    /// The positions of the offsets 0, 1, 2, …, as a swizzled layout.
    ///
    /// Law: `A(R(i)) = i`. It is a compile error unless the inverse of the plain layout is static,
    /// covers the swizzle's whole pattern, and keeps each of its two runs of bits together.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let tile = layout!((8, 64):(64, 1)).swizzled(swizzle!(3, 3, 3));
    /// assert_eq!(tile.right_inverse().to_string(), "Sw<3,0,-6> o _0 o (_64,_8):(_8,_1)");
    /// assert!(tile.right_inverse().offsets().map(|position| tile.offset(position as usize)).eq(0..512));
    /// ```
    #[inline]
    pub fn right_inverse<R>(self) -> R
    where
        Self: Invertible<Output = R>,
    {
        self.inverse()
    }

    /// The layout from each offset back to its position, for a contiguous layout under the swizzle.
    /// It is then the same as [`right_inverse`](Self::right_inverse).
    #[inline]
    pub fn left_inverse<R>(self) -> R
    where
        Self: Invertible<Output = R>,
        Require<Same<Size<NodeOf<L>>, Size<NodeOf<RightInverseOf<L>>>>, cause::ScatteredBits>: holds::LeftInverse,
    {
        self.inverse()
    }
}
