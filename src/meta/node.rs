//! The form in which the algebra sees a layout: a tree of `extent:stride` leaves.
//!
//! A node is a [`Leaf`], or a frunk list of nodes. Unlike a pair of tuples, it cannot lose its
//! congruence, and has no limit on its rank. Algorithms walk it with a [`Fold`], a [`Map`] or a
//! [`Match`], so that each can live in a file of its own.

use super::{
    Array, ArrayOf, Bool, Extent, HCons, HNil, IfExtent, IfNode, Int, IsZero, Known, Nat, Plus, Shape, Status, Stride,
    U0, U1,
};
use crate::error::Fault;
use crate::flat::{FlatLeaf, Source};
use core::fmt;
use typenum::Bit;

#[derive(Clone, Copy)]
pub struct Leaf<S, D>(pub S, pub D);

/// `1:0`, which stands in wherever a mode is missing.
pub type Unit = Leaf<U1, U0>;

/// A half of a layout.
#[derive(Clone, Copy)]
pub enum Half {
    Shape,
    Stride,
}

/// The nesting and the static numbers of a node's type, as a value. A `const fn` cannot call a trait's
/// methods, but it can walk this.
#[derive(Clone, Copy)]
pub enum Outline {
    /// An extent or a stride that is run-time has a placeholder here.
    Leaf(FlatLeaf),
    /// A mode, and the list of those after it.
    List(&'static Outline, &'static Outline),
    End,
}

/// A function of a node, for [`Call`].
///
/// An alias is expanded at each use, and a few that repeat their parameters multiply into a huge
/// type. A call stays as it is until its argument is known, which keeps the compiler quick.
pub trait Function {
    type Out<A: Node>: Node;
    type Status<A: Node>: Status;
}

/// The state of a loop over leaves. `Take<S, D>` is the state after the leaf `S:D`, and `Out` is the result.
pub trait Fold {
    type Take<S: Extent, D: Int>: Fold;
    type Out: Node;
    type Status: Status;
}

/// Replaces each leaf by a node.
pub trait Map {
    type Out<S: Extent, D: Int>: Node;
    type Status<S: Extent, D: Int>: Status;
}

/// Compares a tree with another that may be nested more finely.
pub trait Match {
    /// Checks a leaf against the whole part of the other tree that it stands for.
    type Leaf<S: Extent, D: Int, Other: Node>: Status;
    /// Checks a list of `Rank` modes, before its modes are compared.
    type List<Rank: Nat, Other: Node>: Status;

    fn leaf<Other: Node>(extent: usize, other: Other) -> Result<(), Fault>;
}

/// A rule for splitting one number among the modes of a shape, from left to right, as `idx2crd` and `shape_div` do.
///
/// Each mode gets a `Share` of the number, and the modes after it get the `Rest`. The last gets all that is left.
/// For index 7 in the shape `(3,4)`, the first mode gets `7 % 3` and the second `7 / 3`, which gives `(1,2)`.
/// Given a tuple in place of the number, each mode gets the entry at its own place, or 1 if there is none.
pub trait Deal {
    /// The result for a leaf of extent `S` whose share is `N`.
    type Leaf<S: Extent, N: Extent>: Extent;
    type Status<S: Extent, N: Extent>: Status;
    /// The share of `N` for a mode of `Size` that is not the last.
    type Share<N: Extent, Size: Extent>: Extent;
    /// What that mode leaves of `N` for the later ones.
    type Rest<N: Extent, Size: Extent>: Extent;

    fn leaf(extent: usize, n: usize) -> Result<usize, Fault>;
    /// The share and the rest.
    fn split(n: usize, size: usize) -> (usize, usize);
}

pub trait Node: Copy + Send + Sync + 'static {
    const OUTLINE: &'static Outline;

    type IsLeaf: Bool;
    type IsStatic: Bool;
    /// The count of top-level modes. A leaf is its own only mode.
    type Rank: Nat;
    type Depth: Nat;
    /// The count of leaves.
    type Count: Nat;
    type Size: Extent;
    /// The highest offset less the lowest.
    type Reach: Extent;
    /// The stride of a leaf.
    type Step: Int;

    /// The first mode, or [`Unit`].
    type Head: Node;
    /// The list of the modes after the first.
    type Tail: Node;
    /// The list of all the modes.
    type Modes: Node;
    /// The modes of `Self`, then those of the list `Rest`.
    type Chain<Rest: Node>: Node;
    /// The list of the first `N` modes.
    type First<N: Nat>: Node;
    /// The list of the modes after the first `N`.
    type Skip<N: Nat>: Node;
    /// The leaves of `Self`, then the list `Rest`.
    type Leaves<Rest: Node>: Node;
    /// The modes of `Self` from last to first, then the list `Rest`.
    type Reversed<Rest: Node>: Node;
    /// Mode `k` is the pair of mode `k` of `Self` and mode `k` of `Other`.
    type Zip<Other: Node>: Node;
    /// The list of the sizes of the modes.
    type Sizes: Node;
    /// `Self`, with each leaf replaced by the next mode of `Items`.
    type Refill<Items: Node>: Node;

    type Call<F: Function>: Node;
    type CallStatus<F: Function>: Status;
    type FoldLeft<F: Fold>: Fold;
    type FoldRight<F: Fold>: Fold;
    type Map<M: Map>: Node;
    type MapStatus<M: Map>: Status;
    type Match<M: Match, Other: Node>: Status;
    /// Compares mode by mode, without `Match`'s check of the list itself.
    type MatchModes<M: Match, Other: Node>: Status;
    type Deal<R: Deal, Other: Node>: Node;
    type DealStatus<R: Deal, Other: Node>: Status;

    type Shape: Shape;
    type Stride: Stride;
    /// The tuple `Front`, with the shape of each mode of `Self` appended.
    type ShapeAfter<Front: Shape>: Shape;
    type StrideAfter<Front: Stride>: Stride;

    fn head(self) -> Self::Head;
    fn tail(self) -> Self::Tail;
    fn size(self) -> usize;
    fn sizes(self) -> Self::Sizes;
    /// The offset of a single index. Past the end, the last leaf continues.
    fn at(self, index: usize) -> isize;
    /// Reads `self` as a coordinate, whose numbers are its extents, and gives its offset in `layout`.
    fn locate<A: Node>(self, layout: A) -> isize;
    fn matches<M: Match, Other: Node>(self, other: Other) -> Result<(), Fault>;
    /// Writes the extents of `Self::Deal` to the start of `out`.
    fn deal<R: Deal, Other: Node>(self, other: Other, out: &mut [FlatLeaf]) -> Result<(), Fault>;
    fn zip<Other: Node>(self, other: Other) -> Self::Zip<Other>;
    fn reversed<Rest: Node>(self, rest: Rest) -> Self::Reversed<Rest>;
    /// Folds over the offsets in index order, by nested loops.
    fn fold_offsets<A>(self, base: isize, start: A, f: &mut impl FnMut(A, isize) -> A) -> A;
    /// Writes the leaves to the start of `out`.
    fn write(self, out: &mut [FlatLeaf]);
    /// Takes the run-time values from the next leaves of `source`.
    fn read(source: &mut impl Source) -> Self;
    /// Prints the shape or the stride, or for a `tail`, the rest of an open tuple.
    fn print(self, half: Half, tail: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    /// Writes, for each leaf, the count of leaves in the node that `M` replaces it by.
    fn widths<M: Map>(out: &mut [usize]);

    /// The leaves as values.
    #[inline(always)]
    fn leaves(self) -> Leaves<Self> {
        let mut out = Leaves::<Self>::filled(FlatLeaf::UNIT);
        self.write(out.slice_mut());
        out
    }

    #[inline(always)]
    fn from_leaves(mut leaves: &[FlatLeaf]) -> Self {
        Self::read(&mut leaves)
    }

    /// The static values, with 1 for each run-time extent and 0 for each run-time stride.
    #[inline(always)]
    fn blank() -> Self {
        Self::read(&mut ())
    }

    /// The same leaves, grouped as `Other` groups them.
    #[inline(always)]
    fn regroup<Other: Node>(self) -> Other {
        Other::from_leaves(self.leaves().slice())
    }

    /// The modes from `N` on, as far as `Out` has leaves for them.
    #[inline(always)]
    fn modes_from<N: Nat, Out: Node>(self) -> Out {
        Out::from_leaves(&self.leaves().slice()[count::<Self::First<N>>()..])
    }
}

#[inline(always)]
pub const fn count<A: Node>() -> usize {
    <A::Count as Nat>::VALUE
}

#[inline(always)]
pub const fn is_static<A: Node>() -> bool {
    A::IsStatic::BOOL
}

#[inline(always)]
pub const fn pair<A, B>(first: A, second: B) -> Pair<A, B> {
    HCons { head: first, tail: HCons { head: second, tail: HNil } }
}

pub type One<A> = HCons<A, HNil>;
pub type Pair<A, B> = HCons<A, HCons<B, HNil>>;
pub type Leaves<A> = ArrayOf<FlatLeaf, Count<A>>;

pub type IsLeaf<A> = <A as Node>::IsLeaf;
pub type IsStatic<A> = <A as Node>::IsStatic;
pub type IsNil<A> = <Rank<A> as Nat>::Zero;
pub type Rank<A> = <A as Node>::Rank;
pub type Count<A> = <A as Node>::Count;
pub type Size<A> = <A as Node>::Size;
pub type Sizes<A> = <A as Node>::Sizes;
pub type Reach<A> = <A as Node>::Reach;
/// A run-time size may be 0, so it makes the cosize run-time too.
pub type Cosize<A> = IfExtent<IsZero<Size<A>>, U0, IfExtent<Known<Size<A>>, Plus<Reach<A>, U1>, usize>>;
pub type Step<A> = <A as Node>::Step;

pub type Head<A> = <A as Node>::Head;
pub type Tail<A> = <A as Node>::Tail;
pub type Second<A> = Head<Tail<A>>;
pub type Modes<A> = <A as Node>::Modes;
pub type Chain<A, Rest> = <A as Node>::Chain<Rest>;
pub type Push<A, Item> = Chain<A, One<Item>>;
pub type First<A, N> = <A as Node>::First<N>;
pub type Skip<A, N> = <A as Node>::Skip<N>;
/// Mode `N`, or [`Unit`].
pub type Nth<A, N> = Head<Skip<A, N>>;
pub type Reversed<A> = <A as Node>::Reversed<HNil>;
pub type Flat<A> = <A as Node>::Leaves<HNil>;
pub type Zip<A, B> = <A as Node>::Zip<B>;
pub type Refill<A, Items> = <A as Node>::Refill<Items>;
/// A list of one mode as that mode, and an empty one as [`Unit`].
pub type Unwrap<A> = IfNode<IsNil<Tail<A>>, Head<A>, A>;

pub type Call<F, A> = <A as Node>::Call<F>;
pub type CallStatus<F, A> = <A as Node>::CallStatus<F>;
pub type FoldLeft<A, F> = <A as Node>::FoldLeft<F>;
pub type FoldRight<A, F> = <A as Node>::FoldRight<F>;
pub type OutOf<F> = <F as Fold>::Out;
pub type StatusOf<F> = <F as Fold>::Status;
pub type Mapped<A, M> = <A as Node>::Map<M>;
pub type MapStatus<A, M> = <A as Node>::MapStatus<M>;
pub type Matched<A, M, Other> = <A as Node>::Match<M, Other>;
pub type Dealt<A, R, Other> = <A as Node>::Deal<R, Other>;
pub type DealStatus<A, R, Other> = <A as Node>::DealStatus<R, Other>;
