//! One tile of a view.

use super::identity::Coordinate;
use super::pick::{Picks, TileCoord, ToPick, digits_of, offset_of};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat;
use crate::layout::{HasNode, LayoutOf, layout_of};
use crate::meta::{Array, ArrayOf, Count, Deal, Fine, Leaves, Node, Shape, holds};
use crate::shape::Digits;
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainNode, PlainShape, TypedLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::ViewMut;
use crate::tensor::storage::{Borrowed, Reference, Storage, StorageMut};
use crate::tensor::views::derive::check_tiler;
use crate::tensor::views::tiler::{TilerFor, ToTile, ViewTiler};

/// The bound of [`tile`](TensorBase::tile) and [`tiles`](TensorBase::tiles).
#[diagnostic::on_unimplemented(
    message = "cannot tile: the argument is not a tiler, or generic code needs the bound `TileBy`",
    label = "not known to hold",
    note = "for a tiler that is a type parameter, the bound is `strida::layouts::Tileable`"
)]
pub trait TileBy<X>: TypedLayout + SealedBy<X> {}

pub trait SealedBy<X> {}

impl<L: TypedLayout, X: ViewTiler> SealedBy<X> for L {}
#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<L: TypedLayout, X: ViewTiler> TileBy<X> for L where X::Status<PlainNode<L>>: holds::TileBy {}

/// The one bound of `tile`, `tiles` and their mutable twins, where the tiler `X` is a type parameter
/// too. It is [`TileBy`], for a tiler that gives no position twice.
///
/// ```
/// use strida::layouts::Tileable;
/// use strida::prelude::*;
///
/// fn copy_corner<A, B, X>(mut to: ViewMut<i32, A>, from: View<i32, B>, tiler: X)
/// where
///     A: Tileable<X>,
///     B: Tileable<X>,
///     TileOf<A, X>: CopyFrom<TileOf<B, X>>,
/// {
///     to.tile_mut(tiler, 0).copy_from(from.tile(tiler, 0));
/// }
/// let mut rows = [[0; 2]; 2];
/// copy_corner(matrix_mut(&mut rows), matrix(&[[1, 2, 3], [4, 5, 6]]), shape!(1, 2));
/// assert_eq!(rows, [[1, 2], [0, 0]]);
/// ```
pub trait Tileable<X>: TileBy<X> + CutBy<X, CutTiler = X> + CutBy<X, CutTiler: ViewTiler<Aliasing = Fine>> {}

impl<L: TileBy<X>, X: ViewTiler<Aliasing = Fine>> Tileable<X> for L {}

/// The tiler `X`, its tile and its grid, as associated types of the layout. Rust implies a supertrait's
/// bounds on associated types but not on parameters, so through these `L: Tileable<X>` needs no bound on `X`.
pub trait CutBy<X> {
    type CutTiler;
    type CutTile: Node;
    type CutGrid: Node;
}

impl<L: TypedLayout, X: ViewTiler> CutBy<X> for L {
    type CutTiler = X;
    type CutTile = X::Tile<PlainNode<L>>;
    type CutGrid = X::Grid<PlainNode<L>>;
}

pub type TileNode<L, X> = <L as CutBy<X>>::CutTile;
pub type GridNode<L, X> = <L as CutBy<X>>::CutGrid;

/// The shape of the grid of tiles of `L` under the tiler `X`.
pub type GridShape<L, X> = <GridNode<L, X> as Node>::Shape;

/// The layout of a full tile of `L` under the tiler `X`.
pub type TileOf<L, X> = <L as TypedLayout>::Part<LayoutOf<TileNode<L, X>>>;

/// The layout of the tile at the coordinate `C`, which is [`TileOf`], or of several if it has a `..`.
pub type TilesAt<L, X, C> = <L as TypedLayout>::Part<LayoutOf<<C as Picks>::Picked<TileNode<L, X>, GridNode<L, X>>>>;

/// A view, cut into tiles.
pub struct CutView<T, L: TypedLayout, X: ViewTiler> {
    pub raw: Raw<T, L>,
    pub tiler: X,
    pub tile: TileNode<L, X>,
    pub grid: GridNode<L, X>,
}

/// Where a tile is in its grid, as a coordinate for each of the grid's leaves.
pub type Place<L, X> = ArrayOf<usize, Count<GridNode<L, X>>>;

impl<T, L: TypedLayout, X: ViewTiler> CutView<T, L, X> {
    #[inline(always)]
    pub fn new(raw: Raw<T, L>, tiler: X) -> Result<Self, Fault> {
        let (tile, grid) = tiler.cut(raw.layout.unswizzled().node())?;
        Ok(Self { raw, tiler, tile, grid })
    }

    /// The place of a coordinate of the grid.
    #[inline(always)]
    pub fn place<C: Shape>(&self, coord: C) -> Result<Place<L, X>, Fault> {
        let mut place = Place::<L, X>::filled(0);
        digits_of(coord, self.grid, place.slice_mut()).map(|()| place)
    }

    /// The leaves of the part of the tile at `place` that is inside the view, and its offset.
    #[inline(always)]
    pub fn clip(&self, place: &[usize]) -> Result<(Leaves<TileNode<L, X>>, isize), Fault> {
        let (grid, mut tile) = (self.grid.leaves(), self.tile.leaves());
        self.tiler.clip(self.raw.layout.unswizzled().node(), grid.slice(), place, tile.slice_mut())?;
        if const { !<X::Rectangular as typenum::Bit>::BOOL } {
            // A tiler that broadcasts can make a tile larger than the view.
            flat::validate(tile.slice())?;
        }
        Ok((tile, offset_of(self.grid, place)))
    }

    /// The coordinate, in the view, of the first element of the tile at `place`.
    #[inline(always)]
    pub fn start(&self, place: &[usize]) -> Coordinate<PlainShape<L>> {
        let view = self.raw.layout.unswizzled().node();
        let (mut index, mut digits) =
            (self.tiler.start(view, self.grid.leaves().slice(), place), view.sizes().leaves());
        for digit in digits.slice_mut() {
            (digit.extent, index) = Digits::split(index, digit.extent);
        }
        Shape::read_extents(&mut digits.slice())
    }

    #[inline(always)]
    fn full<C: TileCoord<GridShape<L, X>>>(&self, coord: C) -> Result<Raw<T, TilesAt<L, X, C>>, Fault> {
        let mut last = Place::<L, X>::filled(0);
        let (picked, offset) = coord.pick(self.tile, self.grid, last.slice_mut())?;
        // The compiler drops this test once it has checked a coordinate. It would keep a test of the size.
        let is_empty = self.grid.leaves().slice().iter().any(|leaf| leaf.extent == 0);
        if !is_empty {
            // Only the last tile along a mode can hang over its edge.
            for (inside, full) in self.clip(last.slice())?.0.slice().iter().zip(self.tile.leaves().slice()) {
                require(inside.extent == full.extent, Cause::PartialTile.of(inside.extent, full.extent))?;
            }
        }
        if const { !<X::Rectangular as typenum::Bit>::BOOL } || is_empty {
            // Only a tiler with a layout in it, or an empty grid, can give a size or span that the view has not.
            flat::validate(picked.leaves().slice())?;
        }
        Ok(self.raw.part(layout_of(picked), offset))
    }
}

/// # Safety
///
/// Each element of `raw` may be borrowed as `R`.
#[inline(always)]
unsafe fn tile<R: Reference, L: TileBy<X>, X: ViewTiler, C: TileCoord<GridShape<L, X>>>(
    raw: Raw<R::Elem, L>,
    tiler: X,
    coord: C,
) -> Result<TensorBase<Borrowed<R>, TilesAt<L, X, C>>, Error> {
    check_tiler::<R>(tiler)?;
    let tile = CutView::new(raw, tiler).and_then(|cut| cut.full(coord)).map_err(|fault| fault.during(Verb::Tile))?;
    // SAFETY: `full` refuses a tile that leaves the view, and if `R` is exclusive, `check_tiler` refuses repeats.
    Ok(unsafe { tile.view() })
}

/// # Tiles
impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// The tile at `coord` in the grid of tiles. It has the tiler's own shape, so a static tiler
    /// gives a static shape even in a run-time matrix. The grid has a mode for each of the
    /// view's: those that the tiler does not reach are indexed element by element.
    ///
    /// A `..` among the first six modes of `coord` keeps that mode of the grid, after the tile's own.
    ///
    /// # Panics
    ///
    /// If `coord` is outside the grid, or the tile hangs over a ragged edge. For those there
    /// is [`tiles`](Self::tiles).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..24).collect();
    /// let tile = View::new(&data, row_major((4, 6)))?.tile(shape!(2, 2), (1, 2));
    /// assert_eq!(tile.layout().to_string(), "(_2,_2):(6,_1)");
    /// assert_eq!(tile[(0, 0)], 16);
    /// let along_k = View::new(&data, row_major((4, 6)))?.tile(shape!(2, 2), (1, ..));
    /// assert_eq!(along_k.layout().to_string(), "(_2,_2,3):(6,_1,_2)");
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "local_tile")]
    #[inline(always)]
    #[track_caller]
    pub fn tile<X: ViewTiler, C: TileCoord<GridShape<L, X>>>(
        &self,
        tiler: impl ToTile<Itself = X>,
        coord: impl ToPick<Itself = C>,
    ) -> TensorBase<Borrowed<S::Shared<'_>>, TilesAt<L, X, C>>
    where
        L: TileBy<X>,
    {
        or_panic(self.try_tile(tiler, coord))
    }

    /// [`tile`](Self::tile), with an error in place of a panic.
    #[inline(always)]
    pub fn try_tile<X: ViewTiler, C: TileCoord<GridShape<L, X>>>(
        &self,
        tiler: impl ToTile<Itself = X>,
        coord: impl ToPick<Itself = C>,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, TilesAt<L, X, C>>, Error>
    where
        L: TileBy<X>,
    {
        // SAFETY: each element of a tensor may be borrowed as its storage's `Shared` reference.
        unsafe { tile(self.raw(), tiler.itself(), coord.itself()) }
    }

    /// [`tile`](Self::tile), for writing. It also refuses a tiler that gives a position twice.
    #[inline(always)]
    #[track_caller]
    pub fn tile_mut<'s, X, C>(
        &'s mut self,
        tiler: impl ToTile<Itself = X>,
        coord: impl ToPick<Itself = C>,
    ) -> ViewMut<'s, S::Elem, TilesAt<L, X, C>>
    where
        S: StorageMut,
        X: TilerFor<&'s mut S::Elem>,
        C: TileCoord<GridShape<L, X>>,
        L: TileBy<X>,
    {
        or_panic(self.try_tile_mut(tiler, coord))
    }

    /// [`tile_mut`](Self::tile_mut), with an error in place of a panic.
    #[inline(always)]
    pub fn try_tile_mut<'s, X, C>(
        &'s mut self,
        tiler: impl ToTile<Itself = X>,
        coord: impl ToPick<Itself = C>,
    ) -> Result<ViewMut<'s, S::Elem, TilesAt<L, X, C>>, Error>
    where
        S: StorageMut,
        X: TilerFor<&'s mut S::Elem>,
        C: TileCoord<GridShape<L, X>>,
        L: TileBy<X>,
    {
        // SAFETY: the elements of a writable tensor are distinct, and `self` stays borrowed exclusively.
        unsafe { tile(self.raw_mut(), tiler.itself(), coord.itself()) }
    }
}
