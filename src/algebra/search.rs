//! Picking out, sorting and finding leaves: steps that several operations share.

use crate::meta::{
    Abs, And, Below, Bool, Chain, Extent, Fine, Fold, FoldLeft, FoldRight, HCons, HNil, Head, IfNode, Int, IsNil,
    IsZero, Known, Leaf, Map, Moves, Node, Not, One, Or, OutOf, RefuseIf, Same, Step, StrideIs, Times, U1, cause,
};

/// A question about one leaf.
pub trait Test {
    type Holds<S: Extent, D: Int>: Bool;
}

/// The list of the leaves that pass `T`.
pub type Kept<A, T> = OutOf<FoldRight<A, Keeping<T, HNil>>>;
pub type Any<A, T> = Not<IsNil<Kept<A, T>>>;

pub struct Keeping<T, Done>(T, Done);

impl<T: Test, Done: Node> Fold for Keeping<T, Done> {
    type Take<S: Extent, D: Int> = Keeping<T, IfNode<T::Holds<S, D>, HCons<Leaf<S, D>, Done>, Done>>;
    type Out = Done;
    type Status = Fine;
}

/// A leaf that may reach a second offset.
pub struct MayMove;

impl Test for MayMove {
    type Holds<S: Extent, D: Int> = Not<Or<S::IsOne, IsZero<D::Abs>>>;
}

pub struct RunTimeStride;

impl Test for RunTimeStride {
    type Holds<S: Extent, D: Int> = Not<Known<D::Abs>>;
}

/// The leaves that pass [`MayMove`], by rising stride and without signs. If any stride is run-time, the order
/// is unknown, so every leaf becomes `usize:usize`.
pub type ByStride<A> = Sorted<Kept<A, MayMove>>;
type Sorted<A> = OutOf<FoldLeft<A, Sorting<Any<A, RunTimeStride>, HNil>>>;

/// An insertion sort. With `Unknown`, each leaf becomes a run-time one.
pub struct Sorting<Unknown, Done>(Unknown, Done);

impl<Unknown: Bool, Done: Node> Fold for Sorting<Unknown, Done> {
    type Take<S: Extent, D: Int> = Sorting<Unknown, Insert<IfNode<Unknown, Leaf<usize, usize>, Leaf<S, D::Abs>>, Done>>;
    type Out = Done;
    type Status = Fine;
}

type Insert<Item, List> = OutOf<FoldRight<List, Inserting<One<Item>, HNil>>>;

/// Walks a sorted list from the right. `Waiting` holds the new item until it is placed.
pub struct Inserting<Waiting, Done>(Waiting, Done);

type GoesBefore<Waiting, D> = Below<Abs<Step<Head<Waiting>>>, Abs<D>>;

impl<Waiting: Node, Done: Node> Fold for Inserting<Waiting, Done> {
    type Take<S: Extent, D: Int> = Inserting<
        IfNode<GoesBefore<Waiting, D>, Waiting, HNil>,
        HCons<Leaf<S, D>, IfNode<GoesBefore<Waiting, D>, Done, Chain<Waiting, Done>>>,
    >;
    type Out = Chain<Waiting, Done>;
    type Status = Fine;
}

/// A list of at most one leaf: the first with the static stride `Wanted`, and at the position
/// `At` if that is static. Its stride is replaced by its position: the product of the extents before it.
pub type Find<A, Wanted, At = usize> = OutOf<FoldLeft<A, Finding<Wanted, At, U1, HNil>>>;

pub struct Finding<Wanted, At, Position, Found>(Wanted, At, Position, Found);

impl<Wanted: Extent, At: Extent, Position: Extent, Found: Node> Fold for Finding<Wanted, At, Position, Found> {
    type Take<S: Extent, D: Int> = Finding<
        Wanted,
        At,
        Times<Position, S>,
        IfNode<
            And<IsNil<Found>, And<StrideIs<D, Wanted>, Or<Not<At::Known>, Same<At, Position>>>>,
            One<Leaf<S, Position>>,
            Found,
        >,
    >;
    type Out = Found;
    type Status = Fine;
}

/// Refuses a leaf that is certain to step below offset 0.
pub struct Forwards;

impl Map for Forwards {
    type Out<S: Extent, D: Int> = Leaf<S, D>;
    type Status<S: Extent, D: Int> = RefuseIf<And<D::Negative, Moves<S>>, cause::NegativeStride, D::Abs>;
}
