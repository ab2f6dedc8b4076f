//! The modes of stride 0: removing them, and listing them.

use super::coalesce::Merged;
use super::operation::total;
use crate::error::Verb;
use crate::flat::{self, Merge};
use crate::layout::{CanFilterZeros, Holder, IsLayout, Layout, NodeOf, derive};
use crate::meta::{
    Array, Extent, Fine, Fold, FoldLeft, HNil, INTERNAL, IfNode, Int, IsZero, Leaf, Map, Mapped, Node, OutOf, Push,
    Shape, Stride, Times, U1, Unit, Unwrap,
};

/// Makes each leaf of stride 0 into `1:0`.
pub struct Unbroadcast;

impl Map for Unbroadcast {
    type Out<S: Extent, D: Int> = IfNode<IsZero<D::Abs>, Unit, Leaf<S, D>>;
    type Status<S: Extent, D: Int> = Fine;
}

total! {
    /// Gives each mode with a static stride of 0 the extent 1.
    ///
    /// Law: the nesting stays, and so do the offsets of a layout that is not empty.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 3):(1, 0)).filter_zeros(), layout!((4, 1):(1, 0)));
    /// ```
    fn filter_zeros() -> ZerosFiltered = Mapped<NodeOf<L>, Unbroadcast>,
    where FilterZeros by |leaves| flat::filter_zeros(leaves.slice_mut())
}

/// [`Layout::filter_zeros`] for a layout, a view or a tensor. In a shape, a static 0 becomes 1.
///
/// # Panics
///
/// If a view or a tensor is empty, and the result would not be.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(filter_zeros(shape!(4, 0)), shape!(4, 1));
/// ```
#[inline]
#[track_caller]
pub fn filter_zeros<X: CanFilterZeros<Layout = L, Holder = H>, L: IsLayout, H: Holder>(
    x: X,
) -> H::With<ZerosFiltered<L>> {
    derive(x.parts(INTERNAL), Verb::View, L::filter_zeros)
}

total! {
    /// [`filter_zeros`](Self::filter_zeros), then [`coalesce`](Self::coalesce).
    ///
    /// Law: `R` has the same set of offsets as `A`, if that is not empty.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 3, 2):(1, 0, 4)).filter(), layout!(8:1));
    /// ```
    fn filter() -> Filtered = Merged<Mapped<NodeOf<L>, Unbroadcast>>,
    where Filter by |leaves| flat::coalesce(flat::filter_zeros(leaves.slice_mut()), Merge::All, false)
}

/// Collects the leaves of stride 0. Each gets as its stride its `Position`: the product of the extents before it.
pub struct Broadcasts<Position, Done>(Position, Done);

impl<Position: Extent, Done: Node> Fold for Broadcasts<Position, Done> {
    type Take<S: Extent, D: Int> =
        Broadcasts<Times<Position, S>, IfNode<IsZero<D::Abs>, Push<Done, Leaf<S, Position>>, Done>>;
    type Out = Unwrap<Done>;
    type Status = Fine;
}

total! {
    /// The positions that the modes with a static stride of 0 span.
    ///
    /// Law: `A(R(i)) = 0`, and `R` has each of those positions once.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 3):(1, 0)).nullspace(), layout!(3:4));
    /// ```
    fn nullspace() -> NullspaceOf = OutOf<FoldLeft<NodeOf<L>, Broadcasts<U1, HNil>>>,
    where Nullspace by |leaves| flat::nullspace(leaves.slice_mut())
}
