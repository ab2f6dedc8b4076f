//! `coalesce`: the same function with the fewest modes.

use super::operation::{operation, total};
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::{Fault, Verb};
use crate::flat::{self, Merge};
use crate::layout::{CanCoalesce, HasNode, Holder, IsLayout, Layout, LayoutOf, NodeOf, derive};
use crate::meta::{
    And, Array, Bool, Extent, False, Fine, Fold, FoldRight, HCons, HNil, Head, INTERNAL, IfNode, Int, IsNil, Known,
    Leaf, Node, Not, Or, OutOf, SameStride, Scale, SealedWith, Shape, Size, Step, Stride, Times, True, U0, Unwrap,
    given, holds,
};
use crate::shape::ShapeOps;
use typenum::Bit;

/// Takes leaves from the right. It drops one of extent 1, and merges `s0:d0` with the `s1:d1` at the
/// front of `Done` into `s0·s1:d0` if `s0·d0 = d1`.
///
/// `KeepStatic` forbids a merge into a run-time extent, which would cost a tile its static shape.
/// `KeepLast` spares a last leaf of extent 1, whose stride tells how to go past the end.
pub struct Merging<KeepStatic, KeepLast, Done>(KeepStatic, KeepLast, Done);

impl<KeepStatic: Bool, KeepLast: Bool, Done: Node> Fold for Merging<KeepStatic, KeepLast, Done> {
    type Take<S: Extent, D: Int> = Merging<
        KeepStatic,
        False,
        IfNode<
            And<S::IsOne, Not<KeepLast>>,
            Done,
            IfNode<
                And<Continues<S, D, Done>, Or<Not<KeepStatic>, Known<Size<Done::Head>>>>,
                HCons<Leaf<Times<S, Size<Done::Head>>, D>, Done::Tail>,
                HCons<Leaf<S, D>, Done>,
            >,
        >,
    >;
    type Out = Done;
    type Status = Fine;
}

/// Whether the first leaf of `List` is certain to start where `S:D` ends.
type Continues<S, D, List> = And<Not<IsNil<List>>, SameStride<Scale<D, S>, Step<Head<List>>>>;

/// `A`, coalesced with every merge that is certain.
pub type Merged<A> = Unwrap<OutOf<FoldRight<A, Merging<False, False, HNil>>>>;
/// `A` as the list of leaves that other operations work on. It is coalesced, but as in CuTe, a static extent
/// is not merged into a run-time one after it.
pub type Simplified<A, KeepLast = False> = OutOf<FoldRight<A, Merging<True, KeepLast, HNil>>>;

#[inline]
pub fn simplified<A: Node, KeepLast: Bool>(a: A) -> Simplified<A, KeepLast> {
    Node::from_leaves(flat::coalesce(a.leaves().slice_mut(), Merge::KeepStatic, KeepLast::BOOL))
}

total! {
    /// The same function, flat, with modes of extent 1 dropped and contiguous neighbours merged.
    /// Only what is static decides a merge.
    ///
    /// Law: `R(i) = A(i)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, (1, 6)):(1, (6, 2))).coalesce(), layout!(12:1));
    /// let n = 5;
    /// assert_eq!(layout!((3, n):(1, 3)).coalesce().to_string(), "15:_1");
    /// ```
    fn coalesce() -> Coalesced = Merged<NodeOf<L>>,
    where Coalesce by |leaves| flat::coalesce(leaves.slice_mut(), Merge::All, false)
}

/// [`Layout::coalesce`] for a shape, a layout, a view or a tensor. A shape becomes its size.
///
/// # Panics
///
/// If the size of a shape does not fit `isize`.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(coalesce(shape!(2, (3, 4))), shape!(24));
/// ```
#[inline]
#[track_caller]
pub fn coalesce<X: CanCoalesce<Layout = L, Holder = H>, L: IsLayout, H: Holder>(x: X) -> H::With<Simplest<H, L>> {
    derive(x.parts(INTERNAL), Verb::Coalesce, |layout| match H::IsShape::BOOL {
        true => Layout::from_leaves(&[flat::FlatLeaf::known(layout.shape().size(), 0)]),
        false => Layout::from_leaves(layout.coalesce().node().leaves().slice()),
    })
}

/// What the free [`coalesce`] makes of `L`: the size alone for a shape, else the coalesced layout.
type Simplest<H, L> = LayoutOf<IfNode<<H as Holder>::IsShape, Leaf<Size<NodeOf<L>>, U0>, Merged<NodeOf<L>>>>;

pub struct Coalescing;

impl Rule for Coalescing {
    type KeepsRest = True;
    type Out<A: Node, B: Node, Overhangs: Bool> = Merged<A>;
    type Status<A: Node, B: Node, Overhangs: Bool> = Fine;

    #[inline]
    fn apply<A: Node, B: Node, Overhangs: Bool>(a: A, _: B) -> Result<Merged<A>, Fault> {
        Ok(Node::from_leaves(flat::coalesce(a.leaves().slice_mut(), Merge::All, false)))
    }
}

operation! {
    /// [`coalesce`](Self::coalesce) within each mode that a leaf of `profile` stands for. The
    /// profile's numbers mean nothing, and modes past its last are kept as they are.
    ///
    /// Law: each mode keeps its function.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let a = layout!((2, (1, 6)):(1, (6, 2)));
    /// assert_eq!(a.coalesce_by(shape!(1, 1)), layout!((2, 6):(1, 2)));
    /// ```
    fn coalesce_by / try_coalesce_by(profile: P is Tiler) -> CoalescedBy where CoalesceBy by ByMode<Coalescing>
}
