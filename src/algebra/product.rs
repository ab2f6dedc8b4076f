//! The products: copies of the block `A`, arranged as `B` says.
//!
//! The logical product is `(A, complement of A ∘ B)`. CuTe sizes that complement by `size(A)·cosize(B)`.
//! Here its last mode has no end, since a composition never looks at the last extent.

use super::complement::{HolesOf, Period, Survey, SurveyStatus};
use super::compose::{TraceStatus, Traced, Tracing, trace, trace_with};
use super::operation::operation;
use super::regroup::{Flattest, Tiled, Zipped};
use super::search::{Any, Forwards, Test};
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::Fault;
use crate::flat;
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    And, Array, ArrayOf, Below, Bool, Extent, False, Fine, IfInt, IfStatus, Int, IsStatic, IsZero, Leaf, Map,
    MapStatus, Mapped, Moves, Next, Node, Not, Pair, Push, SealedWith, Shape, Size, Stride, True, U0, U1, Unit, Xor,
    all, given, holds, is_static, pair,
};

/// Where the copies of `A` start: in its holes, and then period after period without end.
type Copies<A> = Push<HolesOf<Survey<A>>, Leaf<U1, Period<Survey<A>>>>;
/// The starts of the copies that `B` picks. Copy `-n` lies as far before copy 0 as copy `n` after it.
pub type Picked<A, B> = Mapped<B, Mirrored<Tracing<Copies<A>, B>, Not<IsZero<Size<B>>>>>;
pub type PickStatus<A, B> = all![
    SurveyStatus<A>,
    IfStatus<And<IsStatic<A>, BothWaysOverHoles<A, B>>, MapStatus<B, Forwards>, Fine>,
    TraceStatus<Copies<A>, B>,
];

/// Whether `A` has holes, and `B` has both positive and negative strides. That is refused, since copy
/// `m - n` would not start at the difference of the starts of copies `m` and `n`.
type BothWaysOverHoles<A, B> =
    And<And<Not<IsZero<Size<B>>>, Moves<Size<HolesOf<Survey<A>>>>>, And<Any<B, Heading<True>>, Any<B, Heading<False>>>>;

/// Tests for a static leaf that takes a step: by a negative stride if `Backwards`, else by a positive one.
pub struct Heading<Backwards>(Backwards);

impl<Backwards: Bool> Test for Heading<Backwards> {
    type Holds<S: Extent, D: Int> = And<And<Moves<S>, Below<U0, D::Abs>>, Not<Xor<D::Negative, Backwards>>>;
}

/// Applies `M`. If `Active`, it negates the strides that `M` makes of a leaf with a static negative stride.
pub struct Mirrored<M, Active>(M, Active);

impl<M: Map, Active: Bool> Map for Mirrored<M, Active> {
    type Out<S: Extent, D: Int> = Mapped<M::Out<S, D>, Turned<And<Active, And<D::Negative, Not<S::IsOne>>>>>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Negates each stride if `Round` is true.
pub struct Turned<Round>(Round);

impl<Round: Bool> Map for Turned<Round> {
    type Out<S: Extent, D: Int> = Leaf<S, IfInt<Round, D::Opposite, D>>;
    type Status<S: Extent, D: Int> = Fine;
}

#[inline]
pub fn pick<A: Node, B: Node>(a: A, b: B) -> Result<Picked<A, B>, Fault> {
    let mut starts = pick_forwards(a, b)?.leaves();
    let mut widths = ArrayOf::<usize, B::Count>::filled(0);
    B::widths::<Tracing<Copies<A>, B>>(widths.slice_mut());
    let mut rest = starts.slice_mut().iter_mut();
    for (leaf, &width) in b.leaves().slice().iter().zip(widths.slice()) {
        let backwards = leaf.static_stride() && leaf.stride < 0 && !leaf.is_unit() && !is_empty::<B>();
        rest.by_ref().take(width).filter(|_| backwards).for_each(|start| start.stride = start.stride.wrapping_neg());
    }
    Ok(Node::from_leaves(starts.slice()))
}

#[inline(always)]
const fn is_empty<B: Node>() -> bool {
    <IsZero<B::Size> as typenum::Bit>::BOOL
}

/// [`pick`], with the sign of each stride of `b` ignored.
#[inline]
fn pick_forwards<A: Node, B: Node>(a: A, b: B) -> Result<Traced<Copies<A>, B>, Fault> {
    let mut copies = pair(a, Unit::blank()).leaves();
    let copies = flat::know_all(copies.slice_mut());
    let holes = flat::holes(copies)?;
    flat::check_copy_numbers(b.leaves().slice(), &copies[..holes.count])?;
    if const { is_static::<A>() } {
        return trace(Copies::<A>::blank(), b, true);
    }
    copies[holes.count] = flat::FlatLeaf::known(1, holes.periods(2)?.stride);
    trace_with::<Copies<A>, Next<A::Count>, B>(b, |composition, b| {
        composition.by_value(&mut copies[..=holes.count], b, true)
    })
}

pub struct Multiplying;

impl Rule for Multiplying {
    type KeepsRest = True;
    type Out<A: Node, B: Node, Overhangs: Bool> = Pair<A, Picked<A, B>>;
    type Status<A: Node, B: Node, Overhangs: Bool> = PickStatus<A, B>;

    #[inline]
    fn apply<A: Node, B: Node, Overhangs: Bool>(a: A, b: B) -> Result<Self::Out<A, B, Overhangs>, Fault> {
        Ok(pair(a, pick(a, b)?))
    }
}

operation! {
    /// Repeats this layout as the [`Tiler`] says: the result is `(within a copy, which copy)`.
    /// A tuple of tilers multiplies mode by mode, and keeps the modes left over.
    ///
    /// Law: `R(i, j) = A(i) + A*(B(j))`, where `A*` is the complement of `A`, so different copies
    /// never overlap.
    ///
    /// It refuses a block that is empty or whose modes overlap, and a tiler that does not compose
    /// with the block's holes. A static stride of the tiler may be negative, and then the copies
    /// run backwards, unless the block has holes and another stride is positive.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 2):(4, 1)).logical_product(layout!(6:1));
    /// assert_eq!(r, layout!(((2, 2), (2, 3)):((4, 1), (2, 8))));
    /// assert_eq!(layout!(2:1).logical_product(layout!(3:-1)), layout!((2, 3):(1, -2)));
    /// ```
    fn logical_product / try_logical_product(tiler: T is Tiler) -> LogicalProductOf where LogicalProduct by ByMode<Multiplying>
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((a0, a1), (b0, b1))`.
    ///
    /// Law: `R((i0, i1), (j0, j1)) = L((i0, j0), (i1, j1))`, where `L` is the logical product
    /// by a tuple of two tilers, and likewise for more. It refuses where that product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 5):(1, 8)).zipped_product(shape!(3, 4));
    /// assert_eq!(r, layout!(((2, 5), (3, 4)):((1, 8), (2, 1))));
    /// ```
    fn zipped_product / try_zipped_product(tiler: T is Tiler) -> ZippedProductOf where ZippedProduct by Zipped<Multiplying>
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((a0, a1), b0, b1)`.
    ///
    /// Law: `R((i0, i1), j0, j1) = L((i0, j0), (i1, j1))`, where `L` is the logical product
    /// by a tuple of two tilers, and likewise for more. It refuses where that product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 2):(1, 2)).tiled_product(layout!((3, 4):(1, 3)));
    /// assert_eq!(r, layout!(((2, 2), 3, 4):((1, 2), 4, 12)));
    /// ```
    fn tiled_product / try_tiled_product(tiler: T is Tiler) -> TiledProductOf where TiledProduct by Tiled<Multiplying>
}

operation! {
    /// [`logical_product`](Self::logical_product), grouped as `(a0, a1, b0, b1)`.
    ///
    /// Law: `R(i0, i1, j0, j1) = L((i0, j0), (i1, j1))`, where `L` is the logical product
    /// by a tuple of two tilers, and likewise for more. It refuses where that product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 2):(1, 2)).flat_product(layout!((3, 4):(1, 3)));
    /// assert_eq!(r, layout!((2, 2, 3, 4):(1, 2, 4, 12)));
    /// ```
    fn flat_product / try_flat_product(tiler: T is Tiler) -> FlatProductOf where FlatProduct by Flattest<Multiplying>
}
