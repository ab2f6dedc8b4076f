//! A thread-value layout of a matrix, repeated over more threads and more values.

use super::value::{ThreadValue, Threads, Values};
use crate::algebra::Compose;
use crate::layout::{IsLayout, Layout, LayoutOf};
use crate::meta::{Fits, Nat, Pair, Sealed, Times, U1, holds};

/// The bound of [`ThreadValue::repeat`].
pub trait RepeatBy<Grid>: Copy + Sealed {
    /// The thread-value layout of the whole grid.
    type Output;

    /// See [`ThreadValue::repeat`].
    fn repeat(self, grid: Grid) -> Self::Output;
}

impl<Tile, L> Sealed for ThreadValue<Tile, L> {}

/// One `M` by `N` tile, as indices of a matrix that is `P` tiles high.
type Corner<M, N, P> = Layout<(M, N), (U1, Times<M, P>)>;
/// Where the tiles of a `P` by `Q` grid start, in the same indices.
type Starts<M, N, P, Q> = Layout<(P, Q), (M, Times<Times<M, P>, N>)>;
type Nested<Inner, Outer> = Pair<Pair<Threads<Inner>, Threads<Outer>>, Pair<Values<Inner>, Values<Outer>>>;

impl<M: Nat, N: Nat, P: Nat, Q: Nat, L, G, Inner, Outer> RepeatBy<ThreadValue<(P, Q), G>> for ThreadValue<(M, N), L>
where
    L: IsLayout,
    G: IsLayout,
    Corner<M, N, P>: Compose<L, Output = Inner>,
    Starts<M, N, P, Q>: Compose<G, Output = Outer>,
    Inner: IsLayout,
    Outer: IsLayout,
    Fits<Nested<Inner, Outer>>: holds::StrideFor,
{
    type Output = ThreadValue<(Times<M, P>, Times<N, Q>), LayoutOf<Nested<Inner, Outer>>>;

    #[inline(always)]
    fn repeat(self, _: ThreadValue<(P, Q), G>) -> Self::Output {
        // Every leaf is static, so the types are the whole answer.
        ThreadValue { tile: Default::default(), layout: Layout::from_leaves(&[]) }
    }
}

impl<Tile, L> ThreadValue<Tile, L> {
    /// Lays copies of this matrix tile side by side. `grid` deals the copies out as a
    /// thread-value layout deals elements: its threads are whole groups of these threads.
    ///
    /// The threads of the result are `(thread, group)`, and its values are `(value, copy)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let pair = ThreadValue::new(shape!(2, 1), layout!((2, 1):(1, 0)));
    /// // Three groups, one below the other. Each takes two copies, side by side.
    /// let all = pair.repeat(ThreadValue::new(shape!(3, 2), layout!((3, 2):(1, 3))));
    /// assert_eq!((all.tile(), all.threads(), all.values()), (shape!(6, 2), 6, 2));
    /// ```
    #[inline(always)]
    pub fn repeat<Grid, O>(self, grid: Grid) -> O
    where
        Self: RepeatBy<Grid, Output = O>,
    {
        RepeatBy::repeat(self, grid)
    }
}
