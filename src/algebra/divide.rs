//! The divides: `A` composed with `(B, complement of B)`.

use super::coalesce::{Simplified, simplified};
use super::complement::{Filling, Period, Survey, SurveyStatus, fill};
use super::compose::{TraceStatus, Traced, trace};
use super::operation::operation;
use super::regroup::{Flattest, Tiled, Zipped};
use super::search::Forwards;
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::Fault;
use crate::flat;
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    And, Array, Bool, Call, CeilOver, Extent, Fine, Function, IfFunction, IfInt, IfNode, IfStatus, IsLeaf, IsOne, Leaf,
    MapStatus, Node, Not, NotMultiple, Pair, RefuseIf, Scale, SealedWith, Shape, Size, Step, Stride, StrideIs, Then,
    True, U0, U1, Unit, all, cause, given, holds, pair,
};

/// The holes and the period of the tile `B`, whose copies must leave no gap in `A`.
type Tiling<A, B> = Survey<B, Size<A>>;
/// Where in `A` the tiles start.
type Starts<A, B> = Call<Filling<CeilOver<Size<A>, Period<Tiling<A, B>>>, A>, Tiling<A, B>>;
type NotRagged<N, Period> = RefuseIf<NotMultiple<N, Period>, cause::Ragged, N, Period>;

/// Divides any mode by any layout `B`.
pub struct ByLayout<B, Overhangs>(B, Overhangs);

impl<B: Node, Overhangs: Bool> Function for ByLayout<B, Overhangs> {
    type Out<A: Node> = Traced<Simplified<A, Overhangs>, Pair<B, Starts<A, B>>>;
    type Status<A: Node> = all![
        MapStatus<B, Forwards>,
        SurveyStatus<B, A::Size>,
        IfStatus<Overhangs, Fine, NotRagged<A::Size, Period<Tiling<A, B>>>>,
        TraceStatus<Simplified<A, Overhangs>, Pair<B, Starts<A, B>>>,
    ];
}

/// What [`ByLayout`] gives for one leaf `S:D` and the tiler `N:1`, which is `(N, S/N):(D, N·D)`.
/// Most divides are of this kind, and it costs the compiler a fraction of the time and the depth.
pub struct ByExtent<N, Overhangs>(N, Overhangs);

impl<N: Extent, Overhangs: Bool> Function for ByExtent<N, Overhangs> {
    // Simplifying drops a leaf of extent 1, and its stride with it.
    type Out<A: Node> = InSteps<N, CeilOver<A::Size, N>, IfInt<And<IsOne<A::Size>, Not<Overhangs>>, U0, A::Step>>;
    type Status<A: Node> =
        Then<RefuseIf<N::IsZero, cause::ZeroExtent>, IfStatus<Overhangs, Fine, NotRagged<A::Size, N>>>;
}

/// `(N, Count):(D, N·D)`, with `1:0` as the second mode if `Count` is 1.
type InSteps<N, Count, D> = Pair<Leaf<N, D>, IfNode<IsOne<Count>, Unit, Leaf<Count, Scale<D, N>>>>;

/// Chooses the short cut [`ByExtent`] where it applies.
type Divider<A, B, Overhangs> = IfFunction<
    And<IsLeaf<A>, And<IsLeaf<B>, StrideIs<Step<B>, U1>>>,
    ByExtent<Size<B>, Overhangs>,
    ByLayout<B, Overhangs>,
>;

pub struct Dividing;

impl Rule for Dividing {
    type KeepsRest = True;
    type Out<A: Node, B: Node, Overhangs: Bool> = <Divider<A, B, Overhangs> as Function>::Out<A>;
    type Status<A: Node, B: Node, Overhangs: Bool> = <Divider<A, B, Overhangs> as Function>::Status<A>;

    #[inline]
    fn apply<A: Node, B: Node, Overhangs: Bool>(a: A, b: B) -> Result<Self::Out<A, B, Overhangs>, Fault> {
        flat::check_positions(b.leaves().slice(), 0, true)?;
        let starts: Starts<A, B> = fill(b, |holes| {
            holes.check_cover(a.size(), Overhangs::BOOL)?;
            Ok(a.size().div_ceil(holes.period))
        })?;
        let positions = pair(b, starts);
        flat::validate(positions.leaves().slice())?;
        Ok(trace(simplified::<A, Overhangs>(a), positions, Overhangs::BOOL)?.regroup())
    }
}

operation! {
    /// Cuts the layout into tiles: the result is `(within a tile, which tile)`. A tuple of
    /// [`Tiler`]s divides mode by mode, and keeps the modes left over.
    ///
    /// Law: `R(i, j) = A(B(i) + B*(j))`, where `B*` is the complement of `B`, and those positions
    /// are exactly the positions of `A`.
    ///
    /// It refuses a tiler that leaves gaps, or that does not divide the layout. For a ragged
    /// edge there is [`overhang`](crate::overhang).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((8, 6):(1, 8)).logical_divide(shape!(4, 2));
    /// assert_eq!(r, layout!(((4, 2), (2, 3)):((1, 4), (8, 16))));
    /// ```
    fn logical_divide / try_logical_divide(tiler: T is Tiler) -> LogicalDivided where LogicalDivide by ByMode<Dividing>
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((t0, t1), (r0, r1))`: one mode for
    /// the tile, and one that picks the tile.
    ///
    /// Law: `R((i0, i1), (j0, j1)) = L((i0, j0), (i1, j1))`, where `L` is the logical divide
    /// by a tuple of two tilers, and likewise for more. It refuses where that divide does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((8, 6):(1, 8)).zipped_divide(shape!(4, 2));
    /// assert_eq!(r, layout!(((4, 2), (2, 3)):((1, 8), (4, 16))));
    /// ```
    fn zipped_divide / try_zipped_divide(tiler: T is Tiler) -> ZippedDivided where ZippedDivide by Zipped<Dividing>
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((t0, t1), r0, r1)`.
    ///
    /// Law: `R((i0, i1), j0, j1) = L((i0, j0), (i1, j1))`, where `L` is the logical divide
    /// by a tuple of two tilers, and likewise for more. It refuses where that divide does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((8, 6):(1, 8)).tiled_divide(shape!(4, 2));
    /// assert_eq!(r, layout!(((4, 2), 2, 3):((1, 8), 4, 16)));
    /// ```
    fn tiled_divide / try_tiled_divide(tiler: T is Tiler) -> TiledDivided where TiledDivide by Tiled<Dividing>
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `(t0, t1, r0, r1)`.
    ///
    /// Law: `R(i0, i1, j0, j1) = L((i0, j0), (i1, j1))`, where `L` is the logical divide
    /// by a tuple of two tilers, and likewise for more. It refuses where that divide does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((8, 6):(1, 8)).flat_divide(shape!(4, 2));
    /// assert_eq!(r, layout!((4, 2, 2, 3):(1, 8, 4, 16)));
    /// ```
    fn flat_divide / try_flat_divide(tiler: T is Tiler) -> FlatDivided where FlatDivide by Flattest<Dividing>
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meta::{CallStatus, False, Int};
    use core::any::type_name;
    use typenum::{N3, U4, U6, U8};

    fn check<S: Extent, D: Int, N: Extent, Overhangs: Bool>() {
        type Long<N, Overhangs> = ByLayout<Leaf<N, U1>, Overhangs>;
        let case = type_name::<(S, D, N, Overhangs)>();
        let status = type_name::<CallStatus<ByExtent<N, Overhangs>, Leaf<S, D>>>();
        assert_eq!(status, type_name::<CallStatus<Long<N, Overhangs>, Leaf<S, D>>>(), "{case}");
        if status == type_name::<Fine>() {
            let result = type_name::<Call<ByExtent<N, Overhangs>, Leaf<S, D>>>();
            assert_eq!(result, type_name::<Call<Long<N, Overhangs>, Leaf<S, D>>>(), "{case}");
        }
    }

    /// Calls `check` with each choice of one type from each list.
    macro_rules! check_each {
        ($($Chosen:ident)*) => { check::<$($Chosen),*>() };
        ($($Chosen:ident)* [] $($lists:tt)*) => {};
        ($($Chosen:ident)* [$First:ident $($Rest:ident)*] $($lists:tt)*) => {
            check_each!($($Chosen)* $First $($lists)*);
            check_each!($($Chosen)* [$($Rest)*] $($lists)*);
        };
    }

    #[test]
    fn the_short_cut_gives_the_same_types_and_refusals() {
        check_each!([U0 U1 U4 U6 U8 usize] [U0 U1 N3 usize isize] [U0 U1 U4 usize] [False True]);
    }
}
