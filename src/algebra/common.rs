//! The run of offsets 0, 1, 2, … that two layouts have at the same positions.

use super::coalesce::Simplified;
use super::right_inverse::{After, Links};
use super::search::Find;
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{
    And, BothKnown, Chain, Extent, Fine, Fold, FoldLeft, HNil, IfExtent, IfNode, Int, IsNil, Known, Leaf, Min, Node,
    Not, One, OutOf, Same, Shape, Size, Stride, U1, Unwrap,
};

/// Takes the leaves `S:Position` of the other layout's right inverse, for as long as that of `A` has the same
/// ones. `Reached` is their size so far. At the first that differs or is not static, it becomes `usize`,
/// which matches no stride and so ends the search.
pub struct Agreeing<A, Reached, Done>(A, Reached, Done);

/// A list of the leaf `S:Position`, cut down to the extent of `Found`. It is empty unless both exist and are static.
type Shared<S, Position, Found> = IfNode<
    And<Not<IsNil<Found>>, And<BothKnown<S, Size<Found>>, Known<Position>>>,
    One<Leaf<Min<S, Size<Found>>, Position>>,
    HNil,
>;

impl<A: Node, Reached: Extent, Done: Node> Fold for Agreeing<A, Reached, Done> {
    type Take<S: Extent, D: Int> = Agreeing<
        A,
        IfExtent<
            Same<S, Size<Find<A, Reached, D::Abs>>>,
            After<Reached, Shared<S, D::Abs, Find<A, Reached, D::Abs>>>,
            usize,
        >,
        Chain<Done, Shared<S, D::Abs, Find<A, Reached, D::Abs>>>,
    >;
    type Out = Unwrap<Done>;
    type Status = Fine;
}

type Common<A, B> = OutOf<FoldLeft<Links<Simplified<NodeOf<B>>>, Agreeing<Simplified<NodeOf<A>>, U1, HNil>>>;

/// The result of [`Layout::max_common_layout`].
pub type CommonLayout<A, B> = LayoutOf<Common<A, B>>;

/// The result of [`Layout::max_common_vector_leaf`].
pub type CommonVector<A, B> = Size<Common<A, B>>;

/// Gives every [`IsLayout`] the methods that compare it with another.
pub trait MaxCommon: IsLayout {
    /// See [`Layout::max_common_layout`].
    #[inline]
    fn max_common_layout<B: IsLayout>(self, _other: B) -> CommonLayout<Self, B> {
        Layout::from_leaves(&[])
    }

    /// See [`Layout::max_common_vector`].
    #[inline]
    fn max_common_vector<B: IsLayout>(self, other: B) -> usize {
        self.max_common_vector_leaf(other).get()
    }

    /// See [`Layout::max_common_vector_leaf`].
    #[inline]
    fn max_common_vector_leaf<B: IsLayout>(self, other: B) -> CommonVector<Self, B> {
        Extent::from_value(self.max_common_layout(other).size())
    }
}

impl<L: IsLayout> MaxCommon for L {}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// The positions at which both layouts count 0, 1, 2, …. As in CuTe, only static leaves
    /// count, so the result is static.
    ///
    /// Law: `A(R(i)) = B(R(i)) = i`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 8):(16, 1)).max_common_layout(layout!((2, 8):(8, 1))), layout!(8:2));
    /// ```
    #[inline]
    pub fn max_common_layout<B: IsLayout>(self, other: B) -> CommonLayout<Self, B> {
        MaxCommon::max_common_layout(self, other)
    }

    /// The size of [`max_common_layout`](Self::max_common_layout): how many elements a copy
    /// between the two can move as one vector.
    ///
    /// Law: each offset below it is at the same position in both layouts.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((16, 6):(1, 16)).max_common_vector(layout!((16, 6):(1, 32))), 16);
    /// ```
    #[inline]
    pub fn max_common_vector<B: IsLayout>(self, other: B) -> usize {
        MaxCommon::max_common_vector(self, other)
    }

    /// [`max_common_vector`](Self::max_common_vector) as a static integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!(16:1).max_common_vector_leaf(layout!((8, 2):(1, 32))), shape!(8));
    /// ```
    #[inline]
    pub fn max_common_vector_leaf<B: IsLayout>(self, other: B) -> CommonVector<Self, B> {
        MaxCommon::max_common_vector_leaf(self, other)
    }
}
