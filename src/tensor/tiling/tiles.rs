//! Every tile of a view, clipped at the edges.

use super::clipped::Clipped;
use super::identity::Coordinate;
use super::tile::{CutView, GridShape, Place, TileBy, TileOf};
use crate::error::{Error, Verb, or_panic};
use crate::layout::Layout;
use crate::meta::{Array, Node, shape_of};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainShape, TypedLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::{Borrowed, Reference, Storage, StorageMut};
use crate::tensor::views::derive::check_tiler;
use crate::tensor::views::tiler::{TilerFor, ToTile, ViewTiler};
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The tiles of a view, from [`tiles`](TensorBase::tiles). The grid's first mode runs fastest.
pub struct Tiles<R: Reference, L: TypedLayout, X: ViewTiler> {
    cut: CutView<R::Elem, L, X>,
    /// The place of the next tile. It and the later ones have not been handed out.
    place: Place<L, X>,
    left: usize,
    borrow: PhantomData<R>,
}

// SAFETY: it stands for one `R` to each element of the tiles that are left.
unsafe impl<R: Reference + Send, L: TypedLayout, X: ViewTiler> Send for Tiles<R, L, X> {}
// SAFETY: through a shared borrow, safe code reaches only the layouts, and no element.
unsafe impl<R: Reference + Sync, L: TypedLayout, X: ViewTiler> Sync for Tiles<R, L, X> {}

pub type ClippedTile<R, L, X> = TensorBase<Borrowed<R>, ClippedOf<L, X>>;

/// The layout of each of the [`tiles`](TensorBase::tiles) of `L` under the tiler `X`.
pub type ClippedOf<L, X> = Clipped<TileOf<L, X>, Coordinate<PlainShape<L>>>;

impl<R: Reference, L: TypedLayout, X: ViewTiler> Tiles<R, L, X> {
    #[inline(always)]
    fn new(view: TensorBase<Borrowed<R>, L>, tiler: X) -> Result<Self, Error> {
        check_tiler::<R>(tiler)?;
        let cut = CutView::new(view.into_raw(), tiler).map_err(|fault| fault.during(Verb::Tile))?;
        let tiles = Self { left: cut.grid.size(), cut, place: Array::filled(0), borrow: PhantomData };
        // Only the last tile of a mode can be ragged, so if that one can be clipped, all can.
        if let Some(last) = tiles.left.checked_sub(1) {
            let clipped = tiles.cut.place(last).and_then(|place| tiles.cut.clip(place.slice()));
            clipped.map_err(|fault| fault.during(Verb::Tile))?;
        }
        Ok(tiles)
    }

    /// The shape of the grid: how many tiles there are along each mode.
    #[inline]
    pub fn grid(&self) -> GridShape<L, X> {
        shape_of(self.cut.grid)
    }

    /// # Safety
    ///
    /// `place` is in the grid, and its tile is handed out only once.
    #[inline(always)]
    unsafe fn at(&self, place: &[usize]) -> Option<ClippedTile<R, L, X>> {
        let (inside, offset) = self.cut.clip(place).ok()?;
        let is_full = inside.slice().iter().zip(self.cut.tile.leaves().slice()).all(|(a, b)| a.extent == b.extent);
        // Static extents ignore the clipped values, so this is a valid layout only if `is_full`.
        let full = Layout::from_leaves(inside.slice());
        let is_empty = inside.slice().iter().any(|leaf| leaf.extent == 0);
        let (full, shift) = self.cut.raw.layout.part(full, if is_empty { 0 } else { offset });
        let origin = self.cut.raw.origin.wrapping_offset(shift);
        let inside = full.with(Layout::from_leaves(inside.slice()));
        let layout = Clipped { inside, full: is_full.then_some(full), start: self.cut.start(place) };
        // SAFETY: a clipped tile is inside the view. If `R` is exclusive, tiles share no element, and the
        // caller promises to hand this one out only once.
        Some(unsafe { Raw { origin, layout }.view() })
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn indices_left(&self) -> core::ops::Range<usize> {
        self.cut.grid.size() - self.left..self.cut.grid.size()
    }

    /// The tile with this index in the grid, if there is one.
    ///
    /// # Safety
    ///
    /// Each tile is handed out only once.
    #[cfg(feature = "rayon")]
    #[inline]
    pub(crate) unsafe fn at_index(&self, index: usize) -> Option<ClippedTile<R, L, X>> {
        // SAFETY: `place` checks that the index is in the grid, and the caller hands its tile out only once.
        unsafe { self.at(self.cut.place(index).ok()?.slice()) }
    }
}

impl<R: Reference, L: TypedLayout, X: ViewTiler> Iterator for Tiles<R, L, X> {
    type Item = ClippedTile<R, L, X>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        // SAFETY: a tile is left, so `place` is in the grid. The loop below moves past it, so it comes only once.
        let tile = unsafe { self.at(self.place.slice()) };
        for (digit, leaf) in self.place.slice_mut().iter_mut().zip(self.cut.grid.leaves().slice()) {
            *digit += 1;
            if *digit < leaf.extent {
                break;
            }
            *digit = 0;
        }
        tile
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.left = self.left.saturating_sub(skipped);
        self.place = self.cut.place(self.cut.grid.size() - self.left).ok()?;
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<R: Reference, L: TypedLayout, X: ViewTiler> ExactSizeIterator for Tiles<R, L, X> {}
impl<R: Reference, L: TypedLayout, X: ViewTiler> FusedIterator for Tiles<R, L, X> {}

impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// [`tiles`](Self::tiles) or [`tiles_mut`](Self::tiles_mut) by value, so that the tiles live
    /// as long as the data is borrowed.
    #[inline(always)]
    #[track_caller]
    pub fn into_tiles<X: TilerFor<R>>(self, tiler: impl ToTile<Itself = X>) -> Tiles<R, L, X>
    where
        L: TileBy<X>,
    {
        or_panic(Tiles::new(self, tiler.itself()))
    }
}

impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// Every tile, so that each element is in exactly one. Where an integer in the tiler does not
    /// divide its mode, the last tile is clipped. [`full`](crate::View::full) gives any other one
    /// the tiler's own shape, and [`start`](TensorBase::start) tells where each one is.
    ///
    /// A mode that the tiler does not reach is walked element by element. To keep it whole, give
    /// it `..`.
    ///
    /// # Panics
    ///
    /// If a tile size is 0, or a layout in the tiler does not divide its mode.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..10).collect();
    /// let view = View::new(&data, layout!(10:1))?;
    /// let sizes: Vec<_> = view.tiles(shape!(4)).map(|tile| (tile.size(), tile.full().is_some())).collect();
    /// assert_eq!(sizes, [(4, true), (4, true), (2, false)]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn tiles<X: ViewTiler>(&self, tiler: impl ToTile<Itself = X>) -> Tiles<S::Shared<'_>, L, X>
    where
        L: TileBy<X>,
    {
        or_panic(self.try_tiles(tiler))
    }

    /// [`tiles`](Self::tiles), with an error in place of a panic.
    #[inline(always)]
    pub fn try_tiles<X: ViewTiler>(&self, tiler: impl ToTile<Itself = X>) -> Result<Tiles<S::Shared<'_>, L, X>, Error>
    where
        L: TileBy<X>,
    {
        Tiles::new(self.view(), tiler.itself())
    }

    /// [`tiles`](Self::tiles), for writing. The tiles are disjoint, so all can be held at once,
    /// or sent to other threads.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [0; 5];
    /// for (mut tile, number) in ViewMut::new(&mut data, layout!(5:1))?.tiles_mut(shape!(2)).zip(1..) {
    ///     tile.fill(number);
    /// }
    /// assert_eq!(data, [1, 1, 2, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn tiles_mut<'s, X: TilerFor<&'s mut S::Elem>>(
        &'s mut self,
        tiler: impl ToTile<Itself = X>,
    ) -> Tiles<&'s mut S::Elem, L, X>
    where
        S: StorageMut,
        L: TileBy<X>,
    {
        or_panic(self.try_tiles_mut(tiler))
    }

    /// [`tiles_mut`](Self::tiles_mut), with an error in place of a panic.
    #[inline(always)]
    pub fn try_tiles_mut<'s, X: TilerFor<&'s mut S::Elem>>(
        &'s mut self,
        tiler: impl ToTile<Itself = X>,
    ) -> Result<Tiles<&'s mut S::Elem, L, X>, Error>
    where
        S: StorageMut,
        L: TileBy<X>,
    {
        Tiles::new(self.view_mut(), tiler.itself())
    }
}

impl<R: Reference, L: TypedLayout, X: ViewTiler> core::fmt::Debug for Tiles<R, L, X> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Tiles").field("left", &self.left).finish_non_exhaustive()
    }
}
