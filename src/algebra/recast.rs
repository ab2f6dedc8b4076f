//! `upcast` and `downcast`: the same memory, counted in wider or narrower elements.

use super::operation::{Operation, operation};
use super::search::{Any, RunTimeStride, Test};
use crate::error::Fault;
use crate::flat;
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    And, Array, Below, Bool, Call, CeilOver, Extent, False, Fine, FitsIsize, Fold, FoldLeft, Function, HCons, HNil,
    Head, IfExtent, IfNode, Int, IsOne, IsZero, Known, Last, Leaf, Map, MapStatus, Mapped, Min, Moves, Multiple, Nat,
    Node, Not, NotBelow, NotMultiple, Or, OutOf, Over, Pair, Plus, Push, Refill, RefuseIf, Require, Scale, SealedWith,
    Shape, StatusOf, Stride, StrideIs, Tail, Then, Times, True, U0, U1, U2, all, cause, given, holds, pair,
};

/// Refuses a factor of 0, or one beyond `isize`.
type FactorStatus<N> = Then<RefuseIf<IsZero<N>, cause::ZeroExtent>, Require<FitsIsize<N>, cause::TooLarge>>;

/// Rewrites the leaves of `a` by `values`, if the type `Out` can hold them.
#[inline]
fn recast<Out: Node>(
    a: impl Node,
    values: impl FnOnce(&mut [flat::FlatLeaf]) -> Result<(), Fault>,
) -> Result<Out, Fault> {
    let (mut leaves, mut slots) = (a.leaves(), Out::blank().leaves());
    values(leaves.slice_mut())?;
    flat::place(slots.slice_mut(), leaves.slice(), 0)?;
    Ok(Out::from_leaves(slots.slice()))
}

/// Upcasts one leaf by `N`. A stride that is a multiple of `N` is divided by it. A shorter one becomes 1, and
/// its extent shrinks: by 4, `3:8` becomes `3:2`, and `8:1` becomes `2:1`.
pub struct InGroups<N>(N);

/// Whether the leaf `S:D` keeps its extent. As in CuTe, a run-time stride is taken to be a multiple of `N`.
type KeepsExtent<S, D, N> = Or<Or<IsOne<S>, IsZero<D>>, Or<Not<Known<D>>, Multiple<D, N>>>;

impl<N: Extent> Map for InGroups<N> {
    type Out<S: Extent, D: Int> = Leaf<
        IfExtent<KeepsExtent<S, D::Abs, N>, S, CeilOver<S, CeilOver<N, D::Abs>>>,
        D::With<IfExtent<Below<D::Abs, U2>, D::Abs, CeilOver<D::Abs, N>>>,
    >;
    type Status<S: Extent, D: Int> = RefuseIf<
        And<Moves<S>, And<NotMultiple<D::Abs, N>, NotMultiple<N, D::Abs>>>,
        cause::StrideNotMultiple,
        D::Abs,
        N,
    >;
}

/// Sums up how far the static leaves with short strides reach inside one group. If together they
/// reach the next, [`InGroups`] would lose that group.
pub struct Inside<N, Total>(N, Total);

impl<N: Extent, Total: Extent> Fold for Inside<N, Total> {
    type Take<S: Extent, D: Int> = Inside<
        N,
        Plus<Total, IfExtent<And<S::Known, Below<D::Abs, N>>, Times<Last<Min<S, Over<N, D::Abs>>>, D::Abs>, U0>>,
    >;
    type Out = HNil;
    type Status = RefuseIf<NotBelow<Total, N>, cause::Straddles, N>;
}

pub struct Widening;

impl<N: Extent> Operation<N> for Widening {
    type Grows = False;
    type Out<A: Node> = Mapped<A, InGroups<N>>;
    type Status<A: Node> = all![FactorStatus<N>, MapStatus<A, InGroups<N>>, StatusOf<FoldLeft<A, Inside<N, U0>>>];

    #[inline]
    fn run<A: Node>(a: A, n: N) -> Result<Self::Out<A>, Fault> {
        recast(a, |leaves| flat::upcast(leaves, n.get()))
    }
}

operation! {
    /// Counts in groups of `n` elements.
    ///
    /// Law: `R` visits the groups that `A` touches, in the same order.
    ///
    /// It refuses a stride that neither divides `n` nor is a multiple of it, modes that overlap
    /// across groups, and an `n` of 0.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((3, 8):(16, 1)).upcast(shape!(4)), layout!((3, 2):(4, 1)));
    /// ```
    #[doc(alias = "recast_layout")]
    fn upcast / try_upcast(n: N is Extent) -> Upcasted where Upcast by Widening
}

/// Tests for a static stride of 1. With `Moving`, a leaf with a static extent of 1 does not count.
pub struct UnitStride<Moving>(Moving);

impl<Moving: Bool> Test for UnitStride<Moving> {
    type Holds<S: Extent, D: Int> = And<StrideIs<D, U1>, Not<And<Moving, S::IsOne>>>;
}

/// Multiplies by `N` the extent of the first leaf that passes `T`, and the stride of every other. `Placed` says
/// that this leaf has been seen. If `Open`, there is none, and any with a run-time stride may turn out to be it.
pub struct InParts<N, T, Open, Placed, Done>(N, T, Open, Placed, Done);

impl<N: Extent, T: Test, Open: Bool, Placed: Bool, Done: Node> Fold for InParts<N, T, Open, Placed, Done> {
    type Take<S: Extent, D: Int> = InParts<
        N,
        T,
        Open,
        Or<Placed, T::Holds<S, D>>,
        Push<
            Done,
            IfNode<
                And<Not<Placed>, T::Holds<S, D>>,
                Leaf<Times<S, N>, D>,
                Leaf<IfExtent<And<Open, Not<Known<D::Abs>>>, usize, S>, Scale<D, N>>,
            >,
        >,
    >;
    type Out = Done;
    type Status = Fine;
}

type HasUnitStride<A> = Any<A, UnitStride<False>>;

pub struct Narrowing;

/// Whether the parts need a mode of their own: no stride is 1, or can turn out to be.
type NeedsMode<A> = Not<Or<HasUnitStride<A>, Any<A, RunTimeStride>>>;
/// `A`, with the leaf `1:1` at the front of its first mode if it needs one.
type WithUnitStride<A> = IfNode<NeedsMode<A>, HCons<Pair<Leaf<U1, U1>, Head<A>>, Tail<A>>, A>;

/// The layout of the `N` parts of each element.
pub struct Parts<N>(N);

impl<N: Extent> Function for Parts<N> {
    type Out<A: Node> = Refill<
        A,
        OutOf<FoldLeft<A, InParts<N, UnitStride<Any<A, UnitStride<True>>>, Not<HasUnitStride<A>>, False, HNil>>>,
    >;
    type Status<A: Node> = Fine;
}

impl<N: Extent> Operation<N> for Narrowing {
    type Grows = True;
    type Out<A: Node> = Call<Parts<N>, WithUnitStride<A>>;
    type Status<A: Node> = FactorStatus<N>;

    #[inline]
    fn run<A: Node>(a: A, n: N) -> Result<Self::Out<A>, Fault> {
        let unit = Leaf(U1::NEW, U1::NEW);
        let a: WithUnitStride<A> =
            if <NeedsMode<A> as typenum::Bit>::BOOL { pair(unit, a).regroup() } else { a.regroup() };
        recast(a, |leaves| flat::downcast(leaves, n.get()))
    }
}

operation! {
    /// Counts in `n` parts of an element. The parts go into a mode of stride 1, or if static
    /// strides show that there is none, into a new fastest leaf of the first mode. It refuses run-time strides of which
    /// none is 1, and an `n` of 0.
    ///
    /// Law: `R` visits the parts of each element of `A`, in the same order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((3, 2):(4, 1)).downcast(shape!(4)), layout!((3, 8):(16, 1)));
    /// assert_eq!(layout!((5, 4):(2, 10)).downcast(shape!(3)), layout!(((3, 5), 4):((1, 6), 30)));
    /// ```
    #[doc(alias = "recast_layout")]
    fn downcast / try_downcast(n: N is Extent) -> Downcasted where Downcast by Narrowing
}
