//! The part of a view that a thread-value layout gives to one thread.

use super::lookup::look_up;
use super::value::{Repeats, ThreadValue, Values};
use crate::algebra::{Compose, TiledDivide};
use crate::check::Contiguous;
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf, Spelled, layout_of, spelled};
use crate::meta::{Chain, HCons, Head, INTERNAL, Internal, Node, Rank, Shape, Skip, Stride, Tail, Zip, pair};
use crate::tensor::api::ViewMut;
use crate::tensor::{Borrowed, Storage, StorageMut, TensorBase, TypedLayout};

/// The bound of [`share`](TensorBase::share).
pub trait ShareBy<Deal>: IsLayout {
    /// The layout of one thread's share.
    type Output: IsLayout;

    /// The share of `thread`, and its offset. No other crate can name the last argument, which
    /// seals the trait.
    #[doc(hidden)]
    fn share_of(self, deal: Deal, thread: usize, _: Internal) -> Result<(Self::Output, isize), Error>;
}

/// Pairs the modes of the two, and keeps the rest of `Tiles`: `(r,)` and `(s, t)` give `((r, s), t)`.
type Joined<Repeats, Tiles> = Chain<Zip<Repeats, Tiles>, Skip<Tiles, Rank<Repeats>>>;

#[inline(always)]
fn joined<R: Node, Tiles: Node>(repeats: R, tiles: Tiles) -> Joined<R, Tiles> {
    pair(repeats.zip(tiles), tiles.modes_from::<R::Rank, Skip<Tiles, R::Rank>>()).regroup()
}

impl<S: Shape, D: Stride, Tile: Shape, L: IsLayout, Divided, Dealt> ShareBy<ThreadValue<Tile, L>> for Layout<S, D>
where
    Self: TiledDivide<Tile, Output = Divided>,
    LayoutOf<Head<NodeOf<Divided>>>: Compose<L, Output = Dealt>,
    Divided: IsLayout,
    Dealt: IsLayout,
{
    type Output = LayoutOf<HCons<Values<Dealt>, Joined<Repeats<Dealt>, Tail<NodeOf<Divided>>>>>;

    #[inline(always)]
    fn share_of(self, deal: ThreadValue<Tile, L>, thread: usize, _: Internal) -> Result<(Self::Output, isize), Error> {
        let divided = TiledDivide::try_tiled_divide(self, deal.tile)?.node();
        let dealt = look_up(layout_of(divided.head()), deal.layout)?;
        require(thread < dealt.head().size(), Cause::NoSuchThread.of(thread, 0))
            .map_err(|fault| fault.during(Verb::Partition))?;
        // Values that repeat can make a share larger than the view.
        let others = joined(dealt.tail().tail(), divided.tail());
        let share = layout_of(HCons { head: dealt.tail().head(), tail: others }).validated();
        Ok((share.map_err(|fault| fault.during(Verb::Partition))?, dealt.head().at(thread)))
    }
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// The layout of a view's [`share`](TensorBase::share), and its offset. It panics where that does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 4)));
    /// assert_eq!(row_major(shape!(4, 8)).share(copy, 1), (layout!((4, 2, 1):(1, 16, 0)), 4));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn share<Deal, O: IsLayout>(self, deal: Deal, thread: usize) -> (Spelled<O>, isize)
    where
        Self: ShareBy<Deal, Output = O>,
    {
        or_panic(self.try_share(deal, thread))
    }

    /// [`share`](Self::share), with an error in place of a panic.
    #[inline(always)]
    pub fn try_share<Deal, O: IsLayout>(self, deal: Deal, thread: usize) -> Result<(Spelled<O>, isize), Error>
    where
        Self: ShareBy<Deal, Output = O>,
    {
        self.share_of(deal, thread, INTERNAL).map(|(share, offset)| (spelled(share), offset))
    }
}

/// # Shares, vectors and fragments, for GPU kernels
impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// The elements that `deal` gives to `thread` in each tile of the view. The first mode of the
    /// result is the thread's values, and the others pick the tile.
    ///
    /// # Panics
    ///
    /// If the tile does not divide the view, or there is no such thread.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..32).collect();
    /// let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 4)));
    /// let mine = View::new(&data, row_major(shape!(4, 8)))?.share(copy, 1);
    /// assert_eq!(mine.to_vec(), [4, 5, 6, 7, 20, 21, 22, 23]);
    /// assert_eq!(mine[(3, 1, 0)], 23); // value 3 of the tile at (1, 0)
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "partition_S", alias = "partition_A", alias = "partition_B")]
    #[inline(always)]
    #[track_caller]
    pub fn share<Deal, O: IsLayout>(&self, deal: Deal, thread: usize) -> TensorBase<Borrowed<S::Shared<'_>>, L::Part<O>>
    where
        L::Plain: ShareBy<Deal, Output = O>,
    {
        or_panic(self.try_share(deal, thread))
    }

    /// [`share`](Self::share), with an error in place of a panic.
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn try_share<Deal, O: IsLayout>(
        &self,
        deal: Deal,
        thread: usize,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, L::Part<O>>, Error>
    where
        L::Plain: ShareBy<Deal, Output = O>,
    {
        let raw = self.raw();
        let (share, offset) = raw.layout.unswizzled().share_of(deal, thread, INTERNAL)?;
        // SAFETY: an exact divide, a composition and a slice reach only elements of `self`, which may
        // be borrowed as `S::Shared`.
        Ok(unsafe { raw.part(share, offset).view() })
    }

    /// [`share`](Self::share), for writing. The layout of `deal` must be [`Contiguous`], so no
    /// element has two owners, and threads that write their own shares never race.
    #[doc(alias = "partition_D", alias = "partition_C")]
    #[inline(always)]
    #[track_caller]
    pub fn share_mut<Tile, Owners: Contiguous, O: IsLayout>(
        &mut self,
        deal: ThreadValue<Tile, Owners>,
        thread: usize,
    ) -> ViewMut<'_, S::Elem, L::Part<O>>
    where
        S: StorageMut,
        L::Plain: ShareBy<ThreadValue<Tile, Owners>, Output = O>,
    {
        or_panic(self.try_share_mut(deal, thread))
    }

    /// [`share_mut`](Self::share_mut), with an error in place of a panic.
    #[inline(always)]
    pub fn try_share_mut<Tile, Owners: Contiguous, O: IsLayout>(
        &mut self,
        deal: ThreadValue<Tile, Owners>,
        thread: usize,
    ) -> Result<ViewMut<'_, S::Elem, L::Part<O>>, Error>
    where
        S: StorageMut,
        L::Plain: ShareBy<ThreadValue<Tile, Owners>, Output = O>,
    {
        let raw = self.raw_mut();
        let (share, offset) = raw.layout.unswizzled().share_of(deal, thread, INTERNAL)?;
        // SAFETY: an exact divide by a shape, a composition with a contiguous layout and a slice reach only
        // elements of `self`, each once. `self` stays borrowed exclusively.
        Ok(unsafe { raw.part(share, offset).view() })
    }
}
