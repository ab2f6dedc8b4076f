//! One instruction, repeated over a grid of warps and a permuted tile: CuTe's tiled MMA.

use crate::algebra::{RightInverseOf, Rule, Simplified, Tiler, TraceStatus, Traced};
use crate::check::{Contiguity, Contiguous};
use crate::error::Fault;
use crate::layout::{IsLayout, LayoutOf, NodeOf};
use crate::meta::{
    And, Bool, Call, CallStatus, Extent, False, Fine, Function, HCons, Head, Int, IsFine, IsZero, Leaf, Less, Map,
    Mapped, Multiple, Nat, Node, Not, Nth, Over, Pair, Rank, Require, Scale, Sealed, Second, Shape, Size, Status,
    Times, True, U0, U1, U2, all, cause, holds,
};
use crate::thread::{Mma, ThreadValue};

/// The bound of [`Mma::arranged`].
pub trait Arrange<Warps, Permutation>: Sealed {
    /// The result: see [`Arranged`].
    type Output;

    #[doc(hidden)]
    const ARRANGED: Self::Output;
}

/// The result of [`Mma::arranged`].
pub type Arranged<Atom, Warps, Permutation> = <Atom as Arrange<Warps, Permutation>>::Output;

impl<A, B, C> Sealed for Mma<A, B, C> {}

/// `A ∘ B`, for static layouts.
type After<A, B> = Traced<Simplified<A>, B>;
type AfterStatus<A, B> = TraceStatus<Simplified<A>, B>;

/// Multiplies each stride by `N`.
pub struct TimesStrides<N>(N);

impl<N: Extent> Map for TimesStrides<N> {
    type Out<S: Extent, D: Int> = Leaf<S, Scale<D, N>>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Puts a tiler's layout in the place of a mode, which it must fill a whole number of times.
pub struct Instead;

impl Rule for Instead {
    type KeepsRest = True;
    type Out<A: Node, B: Node, Overhangs: Bool> = B;
    type Status<A: Node, B: Node, Overhangs: Bool> = all![
        Require<IsFine<CallStatus<Contiguity, B>>, cause::NoPermutation>,
        Require<And<Multiple<B::Size, A::Size>, Not<IsZero<B::Size>>>, cause::NotMultiple, B::Size, A::Size>,
    ];

    fn apply<A: Node, B: Node, Overhangs: Bool>(_: A, b: B) -> Result<B, Fault> {
        Ok(b)
    }
}

/// One of `M`, `N` and `K`, as the arrangement sees it.
pub trait Direction {
    /// The extent of an instruction.
    type Atom: Nat;
    /// The extent of one instruction from each warp.
    type Round: Extent;
    /// The permutation of this direction: from where the instructions put a position to where it is in the tile.
    type Order: Node;
}

pub struct DirectionOf<Atom, Warps, Order>(Atom, Warps, Order);

impl<Atom: Nat, Warps: Extent, Order: Node> Direction for DirectionOf<Atom, Warps, Order> {
    type Atom = Atom;
    type Round = Times<Atom, Warps>;
    type Order = Order;
}

type Length<X> = Size<<X as Direction>::Order>;
type AtomOf<X> = <X as Direction>::Atom;
type Round<X> = <X as Direction>::Round;

/// The thread-value layout of an operand over the directions `X` and `Y`, from that of the atom.
/// `Starts` gives where each warp's first instruction starts.
pub struct OperandLayout<X, Y, Starts>(X, Y, Starts);

/// The atom's own layout, in the indices of the whole tile.
type InTile<X, Y, Atom> = After<Pair<Leaf<AtomOf<X>, U1>, Leaf<AtomOf<Y>, Length<X>>>, Atom>;
type Rounds<X, Step> = Leaf<Over<Length<X>, Round<X>>, Times<Round<X>, Step>>;
/// `((lane, warp), value, round along X, round along Y)`.
type Unpermuted<X, Y, Starts, Atom> = HCons<
    Pair<Head<InTile<X, Y, Atom>>, Starts>,
    HCons<Second<InTile<X, Y, Atom>>, Pair<Rounds<X, U1>, Rounds<Y, Length<X>>>>,
>;
type Permuted<X, Y> = Pair<<X as Direction>::Order, Mapped<<Y as Direction>::Order, TimesStrides<Length<X>>>>;

impl<X: Direction, Y: Direction, Starts: Node> Function for OperandLayout<X, Y, Starts> {
    type Out<Atom: Node> = After<Permuted<X, Y>, Unpermuted<X, Y, Starts, Atom>>;
    type Status<Atom: Node> = AfterStatus<Permuted<X, Y>, Unpermuted<X, Y, Starts, Atom>>;
}

type Three<A, B, C> = HCons<A, Pair<B, C>>;
/// How many warps there are along direction `I`.
type Warps<W, I> = Size<Nth<NodeOf<W>, I>>;
/// The tile in which each warp issues one instruction.
type OneRound<W, M, N, K> =
    Three<Leaf<Times<M, Warps<W, U0>>, U1>, Leaf<Times<N, Warps<W, U1>>, U1>, Leaf<Times<K, Warps<W, U2>>, U1>>;
/// From a warp's number to the sum of its coordinates times these steps.
type WarpStarts<W, StepM, StepN, StepK> = After<
    Three<Leaf<Warps<W, U0>, StepM>, Leaf<Warps<W, U1>, StepN>, Leaf<Warps<W, U2>, StepK>>,
    NodeOf<RightInverseOf<W>>,
>;
/// The step from one instruction to the next along `Y`, in a tile over `X` and `Y`.
type Across<X, Y> = Times<AtomOf<Y>, Length<X>>;

/// For each operand, the function from the atom's layout to the arranged one; and the extents of the tile.
pub trait Operands {
    type A: Function;
    type B: Function;
    type C: Function;
    type M: Shape;
    type N: Shape;
    type K: Shape;
}

impl<W: IsLayout, M: Direction, N: Direction, K: Direction> Operands for (W, M, N, K) {
    type A = OperandLayout<M, K, WarpStarts<W, M::Atom, U0, Across<M, K>>>;
    type B = OperandLayout<N, K, WarpStarts<W, U0, N::Atom, Across<N, K>>>;
    type C = OperandLayout<M, N, WarpStarts<W, M::Atom, Across<M, N>, U0>>;
    type M = Length<M>;
    type N = Length<N>;
    type K = Length<K>;
}

type Plan<W, Orders, M, N, K> = (
    W,
    DirectionOf<M, Warps<W, U0>, Nth<Orders, U0>>,
    DirectionOf<N, Warps<W, U1>, Nth<Orders, U1>>,
    DirectionOf<K, Warps<W, U2>, Nth<Orders, U2>>,
);
type Planned<W, P, M, N, K> = Plan<W, <P as Tiler>::Apply<Instead, OneRound<W, M, N, K>, False>, M, N, K>;

/// Arranges an atom by a [`Plan`]: the layout of the warps, and a [`Direction`] for each of `M`, `N` and `K`.
pub trait Follow<Atom> {
    type Output;
    type Status: Status;

    const OUTPUT: Self::Output;
}

type Atom<M, N, K, A, B, C> = Mma<ThreadValue<(M, K), A>, ThreadValue<(N, K), B>, ThreadValue<(M, N), C>>;

impl<O: Operands, M, N, K, A: IsLayout, B: IsLayout, C: IsLayout> Follow<Atom<M, N, K, A, B, C>> for O {
    type Output = Atom<
        O::M,
        O::N,
        O::K,
        LayoutOf<Call<O::A, A::Node>>,
        LayoutOf<Call<O::B, B::Node>>,
        LayoutOf<Call<O::C, C::Node>>,
    >;
    type Status = all![CallStatus<O::A, A::Node>, CallStatus<O::B, B::Node>, CallStatus<O::C, C::Node>];

    const OUTPUT: Self::Output =
        Mma { a: ThreadValue::computed(), b: ThreadValue::computed(), c: ThreadValue::computed() };
}

impl<M: Nat, N: Nat, K: Nat, A, B, C, W: Contiguous, P: Tiler, F> Arrange<W, P> for Atom<M, N, K, A, B, C>
where
    // Names the plan, so that it is computed once.
    (): Is<Planned<W, P, M, N, K>, Itself = F>,
    F: Follow<Self>,
    all![
        Require<Less<Rank<NodeOf<W>>, typenum::U4>, cause::TooManyModes, Rank<NodeOf<W>>, typenum::U3>,
        P::Status<Instead, OneRound<W, M, N, K>, False>,
        F::Status,
    ]: holds::TileToShape,
{
    type Output = F::Output;

    const ARRANGED: F::Output = F::OUTPUT;
}

pub trait Is<T> {
    type Itself;
}

impl<T> Is<T> for () {
    type Itself = T;
}

impl<A: Copy, B: Copy, C: Copy> Mma<A, B, C> {
    /// The product that a grid of warps computes, as CuTe's `make_tiled_mma` arranges it.
    ///
    /// `warps` gives each place in a grid over `(M, N)` or `(M, N, K)` its warp's number, or its
    /// warpgroup's. Their instructions lie side by side, and that round repeats to fill the tile.
    /// `tile` has an entry for each of `M`, `N` and `K`: the tile's extent, a contiguous layout that
    /// permutes it, or `..` for a single round.
    ///
    /// A [`share`](crate::TensorBase::share) by one of the result's operands has CuTe's three modes:
    /// the values of one instruction, and a thread's instructions down and across the view.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let columns: Vec<_> = (0..32).collect();
    /// let c = View::new(&columns, layout!((32, 32):(0, 1)))?;
    /// let mma = MMA_M16N8K16.arranged(col_major(shape!(2, 2)), shape!(32, 32, 16));
    /// assert_eq!(c.share(mma.c, 0).to_vec(), [0, 1, 0, 1, 16, 17, 16, 17]);
    /// // Permuted, so that each thread accumulates four neighbours.
    /// let mma = MMA_M16N8K16.arranged(col_major(shape!(2, 2)), (.., layout!((2, 8, 2):(1, 4, 2)), ..));
    /// assert_eq!(c.share(mma.c, 0).to_vec(), [0, 1, 0, 1, 2, 3, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "make_tiled_mma")]
    #[inline(always)]
    pub const fn arranged<W: Copy, P: Copy, O>(self, warps: W, tile: P) -> O
    where
        Self: Arrange<W, P, Output = O>,
    {
        let _ = (warps, tile);
        Self::ARRANGED
    }
}
