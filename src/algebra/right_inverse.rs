//! `right_inverse`: the positions at which a layout counts 0, 1, 2, …

use super::coalesce::Simplified;
use super::operation::total;
use super::search::Find;
use crate::flat::{self, Merge};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::{
    Array, Chain, Extent, Fine, Fold, FoldLeft, HNil, IfExtent, IfNode, Int, IsNil, IsZero, Leaf, Node, One, Or, OutOf,
    Shape, Size, Stride, Times, U0, U1, Unwrap,
};

/// Builds a chain of leaves of `A`: the one of stride 1, then the one whose stride is the count
/// `Reached` so far, and so on. Each link keeps its extent, and has its position in `A` as its stride.
///
/// The fold ignores the leaves that it takes: they only give it enough turns. A run-time count
/// matches nothing, and so ends the chain.
pub struct Linking<A, Reached, Done>(A, Reached, Done);

/// `Reached` times the extent of the one leaf in `Link`. If there is no leaf or it is empty, `usize` ends the chain.
pub type After<Reached, Link> = IfExtent<Or<IsNil<Link>, IsZero<Size<Link>>>, usize, Times<Reached, Size<Link>>>;

impl<A: Node, Reached: Extent, Done: Node> Fold for Linking<A, Reached, Done> {
    type Take<S: Extent, D: Int> = Linking<A, After<Reached, Find<A, Reached>>, Chain<Done, Find<A, Reached>>>;
    type Out = Done;
    type Status = Fine;
}

/// The list of links of the simplified modes `A`. An empty layout has no position to give.
pub type Links<A> = IfNode<IsZero<Size<A>>, One<Leaf<U0, U0>>, OutOf<FoldLeft<A, Linking<A, U1, HNil>>>>;

total! {
    /// The positions of the offsets 0, 1, 2, …, as far as static strides show that they go.
    ///
    /// Law: `A(R(i)) = i`. Where a run-time extent is 0, the type of `R` may not be able to be
    /// empty, and then its positions are those that [`offset`](Self::offset) continues to.
    ///
    /// A run-time extent ends the search, since no static stride is known to follow it. So with
    /// run-time outer extents, `((2,m),(3,n)):((1,6),(2,12))` gives only its first `6·m` positions.
    /// For the whole inverse, take that of `DynLayout::from(layout)`, which looks at every value.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((8, 4):(4, 1)).right_inverse(), layout!((4, 8):(8, 1)));
    /// ```
    fn right_inverse() -> RightInverseOf = Unwrap<Links<Simplified<NodeOf<L>>>>,
    where RightInverse by |leaves| {
        let mut copy = leaves;
        let count = flat::right_inverse(flat::coalesce(copy.slice_mut(), Merge::KeepStatic, false), leaves.slice_mut());
        &leaves.slice()[..count]
    }
}
