//! The coordinate that picks a tile from a grid, or with `..` in it, a row of tiles.

use crate::algebra::Slicer;
use crate::error::Fault;
use crate::meta::{
    Array, Bare, Chain, Matched, Node, NotRefused, Sealed, Shape, Status, bare, is_fine, pair, screen, verb,
};
use crate::shape::{Digits, InRange};
use core::ops::RangeFull;

/// A coordinate of a grid of tiles. Generic code cannot name the grid's shape, so unlike
/// [`CoordOf`](crate::CoordOf) this asks no bound of it. There, a wrong one fails the build:
///
/// ```compile_fail,E0080
/// # use strida::prelude::*;
/// fn corner<L: TileBy<Shape![2, 2]>>(view: View<f32, L>) {
///     view.tile(shape!(2, 2), (0, 0, 0));
/// }
/// corner(View::from_array(&[0.0; 16], layout!((4, 4):(4, 1))));
/// ```
pub trait TileCoord<Grid>: Picks {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<C: Picks, Grid: Shape> TileCoord<Grid> for C where C::Status<Grid>: NotRefused<verb::Index> {}

screen! {
    /// Any coordinate of a tile, as an argument.
    #[diagnostic::on_unimplemented(
        message = "cannot tile: this is not a coordinate",
        label = "not a coordinate",
        note = "a coordinate is a `usize`, a static integer from `shape!`, or a tuple of coordinates and `..`"
    )]
    pub trait ToPick for X where X: Picks
}

/// A coordinate, of whichever grid.
#[diagnostic::on_unimplemented(message = "cannot tile: this is not a coordinate", label = "not a coordinate")]
pub trait Picks: Copy + Sealed {
    /// Whether it is a coordinate of a grid of the shape `Grid`.
    type Status<Grid: Shape>: Status;
    /// The modes of `Tile`, and then those of the grid `G` under a `..`.
    type Picked<Tile: Node, G: Node>: Node;

    /// The picked tiles, and their offset. `last` gets the last one's coordinate at each leaf of `grid`.
    fn pick<Tile: Node, G: Node>(self, tile: Tile, grid: G, last: &mut [usize]) -> PickedAt<Self::Picked<Tile, G>>;
}

type PickedAt<A> = Result<(A, isize), Fault>;
/// A tuple has at most 12 modes, so a grid's shape may nest otherwise than its node does. A
/// coordinate is checked against that shape, and so must be read against it too.
type Respelled<G> = <<G as Node>::Shape as Shape>::Zip<<G as Node>::Stride>;
type InGrid<C, Grid> = Matched<Bare<C>, InRange, Bare<Grid>>;

#[diagnostic::do_not_recommend]
impl<C: Shape> Picks for C {
    type Status<Grid: Shape> = InGrid<C, Grid>;
    type Picked<Tile: Node, G: Node> = Tile;

    #[inline(always)]
    fn pick<Tile: Node, G: Node>(self, tile: Tile, grid: G, last: &mut [usize]) -> PickedAt<Tile> {
        digits_of(self, grid, last)?;
        Ok((tile, offset_of(grid, last)))
    }
}

/// Splits `coord` into a coordinate, or *digit*, for each leaf of `grid`: 5 in `(2, 3)` gives `[1, 2]`.
#[inline(always)]
pub fn digits_of<C: Shape, G: Node>(coord: C, grid: G, out: &mut [usize]) -> Result<(), Fault> {
    // `matches` compares only the leaves, so a coordinate of the wrong rank must stop here.
    const { assert!(is_fine::<InGrid<C, G::Shape>>(), "cannot tile: the grid of tiles has no such coordinate") };
    let grid: Bare<G::Shape> = grid.regroup();
    bare(coord).matches::<InRange, _>(grid)?;
    let mut digits = grid.leaves();
    grid.deal::<Digits, _>(bare(coord), digits.slice_mut())?;
    out.iter_mut().zip(digits.slice()).for_each(|(out, digit)| *out = digit.extent);
    Ok(())
}

#[inline(always)]
pub fn offset_of(grid: impl Node, digits: &[usize]) -> isize {
    grid.leaves().slice().iter().zip(digits).map(|(leaf, &digit)| digit as isize * leaf.stride).sum()
}

#[inline(always)]
fn pick_several<C: Slicer + Copy, Tile: Node, G: Node>(
    coord: C,
    tile: Tile,
    grid: G,
    last: &mut [usize],
) -> PickedAt<Chain<Tile, C::Kept<Respelled<G>>>> {
    const { assert!(is_fine::<C::Status<Respelled<G>>>(), "cannot tile: the grid of tiles has no such coordinate") };
    let (kept, offset) = coord.cut::<Respelled<G>>(grid.regroup())?;
    for (k, last) in last.iter_mut().enumerate() {
        // Under strides that are 0 but for a 1 at leaf `k`, an offset is that leaf's digit.
        let mut leaves = grid.leaves();
        leaves.slice_mut().iter_mut().enumerate().for_each(|(at, leaf)| leaf.stride = isize::from(at == k));
        let (kept, first) = coord.cut(<G::Shape as Shape>::Zip::<usize>::from_leaves(leaves.slice()))?;
        *last = (first + kept.at(kept.size().saturating_sub(1))) as usize;
    }
    Ok((pair(tile, kept).regroup(), offset))
}

/// Implements [`Picks`] for the tuples whose first `..` follows the plain coordinates `$Before`.
/// None of those is a shape, so generic code that passes a shape still gets just a tile.
macro_rules! with_wildcard {
    ([$($Before:ident)*] []) => { with_wildcard!([$($Before)*] ()); };
    ([$($Before:ident)*] [$Next:ident $($After:ident)*]) => {
        with_wildcard!([$($Before)*] ($Next $($After)*));
        with_wildcard!([$($Before)* $Next] [$($After)*]);
    };
    ([$($Before:ident)*] ($($After:ident)*)) => {
        #[diagnostic::do_not_recommend]
        impl<$($Before: Shape,)* $($After: Copy),*> Picks for ($($Before,)* RangeFull, $($After,)*)
        where
            Self: Slicer,
        {
            type Status<Grid: Shape> = <Self as Slicer>::Status<Bare<Grid>>;
            type Picked<Tile: Node, G: Node> = Chain<Tile, <Self as Slicer>::Kept<Respelled<G>>>;

            #[inline(always)]
            fn pick<Tile: Node, G: Node>(self, tile: Tile, grid: G, last: &mut [usize]) -> PickedAt<Self::Picked<Tile, G>> {
                pick_several(self, tile, grid, last)
            }
        }
    };
}

with_wildcard!([][]);
with_wildcard!([][A]);
with_wildcard!([] [A B]);
with_wildcard!([] [A B C]);
with_wildcard!([] [A B C D]);
with_wildcard!([] [A B C D E]);
