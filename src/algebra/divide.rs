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
use crate::meta::*;

/// The holes and the period of the tile `B`, whose copies must leave no gap in `A`.
type Tiling<A, B> = Survey<B, Size<A>>;
/// Where in `A` the tiles start.
type Starts<A, B> = Call<Filling<CeilOver<Size<A>, Period<Tiling<A, B>>>, A>, Tiling<A, B>>;
type NotRagged<N, Period> = RefuseIf<NotMultiple<N, Period>, cause::Ragged, N, Period>;

pub struct Dividing;

impl Rule for Dividing {
    type KeepsRest = True;
    type Out<A: Node, B: Node, Over: Bool> = Traced<Simplified<A, Over>, Pair<B, Starts<A, B>>>;
    type Status<A: Node, B: Node, Over: Bool> = all![
        MapStatus<B, Forwards>,
        SurveyStatus<B, A::Size>,
        IfStatus<Over, Fine, NotRagged<A::Size, Period<Tiling<A, B>>>>,
        TraceStatus<Simplified<A, Over>, Pair<B, Starts<A, B>>>,
    ];

    #[inline]
    fn apply<A: Node, B: Node, Over: Bool>(a: A, b: B) -> Result<Self::Out<A, B, Over>, Fault> {
        flat::check_positions(b.leaves().slice(), 0, true)?;
        let starts: Starts<A, B> = fill(b, |holes| {
            holes.check_cover(a.size(), Over::BOOL)?;
            Ok(a.size().div_ceil(holes.period))
        })?;
        let positions = pair(b, starts);
        flat::validate(positions.leaves().slice())?;
        trace(simplified::<A, Over>(a), positions, Over::BOOL)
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
