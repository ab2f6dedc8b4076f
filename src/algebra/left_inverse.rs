//! `left_inverse`: from an offset back to a position that has it.

use super::coalesce::{Simplified, simplified};
use super::operation::{Operation, operation};
use super::search::{ByStride, Find, Forwards};
use crate::error::Fault;
use crate::flat::{self, Merge};
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    Abs, Array, Below, Extent, False, Fine, Fold, FoldLeft, HNil, Head, IfExtent, IfInt, IfStatus, Int, IsNil, IsZero,
    Leaf, MapStatus, Multiple, Node, NotMultiple, OutOf, Over, Push, RefuseIf, Shape, Size, Status, StatusOf, Step,
    Stride, Times, True, U0, U1, Unit, Unwrap, all, cause, given, holds, pair,
};

/// Reads an offset as a number whose place values are the strides of `A`, taken in rising order.
///
/// The digit between the `Previous` leaf's stride and the next is that leaf's coordinate. So it becomes
/// a mode whose extent is the ratio of the two, and whose stride is the leaf's `Position`: the product
/// of the extents before it in `A`. `End` is where that leaf ends, and the next may not start sooner.
pub struct Unfolding<A, Previous, Position, End, Done, St>(A, Previous, Position, End, Done, St);

type StrideOf<A> = Abs<Step<A>>;

impl<A: Node, Previous: Node, Position: Int, End: Extent, Done: Node, St: Status> Fold
    for Unfolding<A, Previous, Position, End, Done, St>
{
    type Take<S: Extent, D: Int> = Unfolding<
        A,
        Leaf<S, D>,
        IfInt<IsNil<Find<A, D::Abs>>, usize, Step<Head<Find<A, D::Abs>>>>,
        Times<S, D::Abs>,
        Push<
            Done,
            Leaf<IfExtent<Multiple<D::Abs, StrideOf<Previous>>, Over<D::Abs, StrideOf<Previous>>, usize>, Position>,
        >,
        all![
            St,
            RefuseIf<Below<D::Abs, End>, cause::Overlap, D::Abs, End>,
            RefuseIf<NotMultiple<D::Abs, StrideOf<Previous>>, cause::StrideNotMultiple, D::Abs, StrideOf<Previous>>,
        ],
    >;
    type Out = Push<Done, Leaf<Previous::Size, Position>>;
    type Status = St;
}

/// The finished [`Unfolding`]. It starts from a made-up leaf of stride 1, for the offsets below the shortest stride.
type Unfolded<A> = FoldLeft<ByStride<A>, Unfolding<A, Leaf<Size<A>, U1>, U0, U1, HNil, Fine>>;

pub struct Inverting;

impl Operation<()> for Inverting {
    type Grows = True;
    type Out<A: Node> = Unwrap<Simplified<OutOf<Unfolded<Simplified<A>>>>>;
    // A run-time extent may be 1, which would excuse its stride.
    type Status<A: Node> = all![
        RefuseIf<IsZero<A::Size>, cause::ZeroExtent>,
        MapStatus<Simplified<A>, Forwards>,
        IfStatus<A::IsStatic, StatusOf<Unfolded<Simplified<A>>>, Fine>,
    ];

    #[inline]
    fn run<A: Node>(a: A, (): ()) -> Result<Self::Out<A>, Fault> {
        let mut slots = OutOf::<Unfolded<Simplified<A>>>::blank().leaves();
        let mut pieces = pair(a, Unit::blank()).leaves();
        let pieces = pieces.slice_mut();
        let by_type = flat::left_inverse(simplified::<A, False>(a).leaves().slice(), pieces);
        if by_type.and_then(|count| flat::place(slots.slice_mut(), &pieces[..count], 0)).is_err() {
            let mut leaves = a.leaves();
            let count =
                flat::left_inverse(flat::coalesce(flat::know_all(leaves.slice_mut()), Merge::All, false), pieces)?;
            flat::validate(&pieces[..count])?;
            flat::refit(slots.slice_mut(), &mut pieces[..count])?;
        }
        flat::validate(slots.slice())?;
        Ok(Node::from_leaves(flat::coalesce(slots.slice_mut(), Merge::KeepStatic, false)))
    }
}

operation! {
    /// The layout from each offset back to a position that has it.
    ///
    /// Law: `A(R(A(i))) = A(i)`, and so `R(A(i)) = i` where no stride is 0.
    ///
    /// It refuses an empty layout, a negative stride, modes that overlap, and a stride that is no
    /// multiple of the next smaller one.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 2):(1, 16)).left_inverse(), layout!((16, 2):(1, 4)));
    /// ```
    fn left_inverse / try_left_inverse() -> LeftInverseOf where LeftInverse by Inverting
}
