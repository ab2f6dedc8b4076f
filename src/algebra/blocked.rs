//! The products that pair mode `k` of the block with mode `k` of its arrangement.

use super::compact::{ColumnsFirst, columns_first, packed};
use super::operation::{Operation, Outcome, Verdict, operation, perform};
use super::ordered::{Covers, InOrder};
use super::product::{PickStatus, Picked, pick};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat;
use crate::layout::{IsLayout, Layout, LayoutOf, Spelled, spelled};
use crate::meta::{
    Array, Bare, Chain, Deal, DealStatus, Dealt, Extent, Fine, Fits, Int, IsStatic, Less, Map, Mapped, Matched, Node,
    NotMultiple, Over, Rank, RefuseIf, Require, SealedWith, Shape, Sizes, Skip, Stride, Then, True, U1, Unit, Zip, all,
    bare, cause, given, holds,
};

/// The modes of `A`, and then `1:0` up to the rank of `Other`. Values come from `regroup`.
type Padded<A, Other> = Chain<A, Mapped<Sizes<Skip<Other, Rank<A>>>, ToUnit>>;

pub struct ToUnit;

impl Map for ToUnit {
    type Out<S: Extent, D: Int> = Unit;
    type Status<S: Extent, D: Int> = Fine;
}

/// The two halves of the logical product, zipped mode by mode.
type Blocks<A, B> = Zip<Padded<A, B>, Picked<A, Padded<B, A>>>;

#[inline]
fn blocks<A: Node, B: Node>(a: A, b: B) -> Result<Blocks<A, B>, Fault> {
    Ok(a.regroup::<Padded<A, B>>().zip(pick(a, b.regroup::<Padded<B, A>>())?))
}

pub struct Blocking;

impl<B: IsLayout> Operation<B> for Blocking {
    type Grows = True;
    type Out<A: Node> = Blocks<A, B::Node>;
    type Status<A: Node> = PickStatus<A, B::Node>;

    #[inline]
    fn run<A: Node>(a: A, b: B) -> Result<Self::Out<A>, Fault> {
        blocks(a, b.node())
    }
}

operation! {
    /// Lays whole copies of this block side by side, in the arrangement `grid`.
    ///
    /// Law: the [`logical_product`](Self::logical_product), with mode `k` as `(A_k, B_k)`. The
    /// layout of lower rank is padded with `1:0`. It refuses where that product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 5):(5, 1)).blocked_product(layout!((3, 4):(1, 3)));
    /// assert_eq!(r, layout!(((2, 3), (5, 4)):((5, 10), (1, 30))));
    /// ```
    fn blocked_product / try_blocked_product(grid: B is IsLayout) -> BlockedProductOf where BlockedProduct by Blocking
}

pub struct Raking;

impl<B: IsLayout> Operation<B> for Raking {
    type Grows = True;
    type Out<A: Node> = Zip<Picked<A, Padded<B::Node, A>>, A>;
    type Status<A: Node> = PickStatus<A, B::Node>;

    #[inline]
    fn run<A: Node>(a: A, b: B) -> Result<Self::Out<A>, Fault> {
        Ok(pick(a, b.node().regroup::<Padded<B::Node, A>>())?.zip(a))
    }
}

operation! {
    /// Interleaves copies of this block element by element, in the arrangement `grid`.
    ///
    /// Law: [`blocked_product`](Self::blocked_product), with mode `k` as `(B_k, A_k)`. It refuses
    /// where that product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 5):(5, 1)).raked_product(layout!((3, 4):(1, 3)));
    /// assert_eq!(r, layout!(((3, 2), (4, 5)):((10, 5), (30, 1))));
    /// ```
    fn raked_product / try_raked_product(grid: B is IsLayout) -> RakedProductOf where RakedProduct by Raking
}

/// Counts how many times a mode of the block goes into a mode of the target.
pub struct Repeats;

impl Deal for Repeats {
    type Leaf<S: Extent, N: Extent> = Over<S, N>;
    type Status<S: Extent, N: Extent> =
        Then<RefuseIf<N::IsZero, cause::ZeroExtent>, RefuseIf<NotMultiple<S, N>, cause::NotMultiple, S, N>>;
    // Two lists of sizes pair up, so no number is ever shared out.
    type Share<N: Extent, Size: Extent> = N;
    type Rest<N: Extent, Size: Extent> = U1;

    #[inline]
    fn leaf(extent: usize, n: usize) -> Result<usize, Fault> {
        require(n != 0, Cause::ZeroExtent.fault())?;
        require(extent.is_multiple_of(n), Cause::NotMultiple.of(extent, n))?;
        Ok(extent / n)
    }

    #[inline]
    fn split(n: usize, _: usize) -> (usize, usize) {
        (n, 1)
    }
}

/// The shape of the grid of blocks `A` that fills the target `T`.
type Counts<A, T> = Dealt<Sizes<Bare<T>>, Repeats, Sizes<A>>;

type CountStatus<A, T> = all![
    Fits<Bare<T>>,
    RefuseIf<Less<Rank<Bare<T>>, Rank<A>>, cause::TargetRank, Rank<A>, Rank<Bare<T>>>,
    DealStatus<Sizes<Bare<T>>, Repeats, Sizes<A>>,
];

#[inline]
fn counts<A: Node, T: Shape>(a: A, target: T) -> Result<Counts<A, T>, Fault> {
    flat::validate(bare(target).leaves().slice())?;
    let sizes = bare(target).sizes();
    let mut counts = sizes.leaves();
    sizes.deal::<Repeats, _>(a.sizes(), counts.slice_mut())?;
    Ok(Node::from_leaves(counts.slice()))
}

pub struct Covering;

impl<T: Shape> Operation<T> for Covering {
    type Grows = True;
    type Out<A: Node> = Blocks<A, ColumnsFirst<Counts<A, T>>>;
    type Status<A: Node> = Then<CountStatus<A, T>, PickStatus<A, ColumnsFirst<Counts<A, T>>>>;

    #[inline]
    fn run<A: Node>(a: A, target: T) -> Result<Self::Out<A>, Fault> {
        blocks(a, columns_first(counts(a, target)?))
    }
}

/// [`Covering`], with the grid of blocks in the order `O`.
pub struct CoveringBy<O>(O);

/// The compact grid, in the order `O`, of the blocks `A` that fill the target `T`.
type OrderedGrid<A, T, O> = InOrder<<Counts<A, T> as Node>::Shape, O>;

impl<T: Shape, O: Shape> Operation<T> for CoveringBy<O> {
    type Grows = True;
    type Out<A: Node> = Blocks<A, OrderedGrid<A, T, O>>;
    type Status<A: Node> = all![
        CountStatus<A, T>,
        Require<IsStatic<Bare<O>>, cause::RunTimeMode>,
        Matched<Bare<O>, Covers, Counts<A, T>>,
        PickStatus<A, OrderedGrid<A, T, O>>,
    ];

    #[inline]
    fn run<A: Node>(a: A, target: T) -> Result<Self::Out<A>, Fault> {
        let (counts, order) = (counts(a, target)?, bare(O::default()).leaves());
        blocks(
            a,
            packed::<OrderedGrid<A, T, O>, _>(counts, |k, _| {
                order.slice().get(k).or(order.slice().first()).map(|key| key.extent)
            }),
        )
    }
}

/// The bound of [`Layout::tile_to_shape_by`].
#[diagnostic::on_unimplemented(
    message = "cannot tile: an argument is not a shape, or generic code needs the bound `TileToShapeBy`",
    label = "not known to hold"
)]
pub trait TileToShapeBy<T, O>: IsLayout + SealedWith<(T, O)> {
    /// The result.
    type Output: IsLayout;

    /// See [`Layout::try_tile_to_shape_by`].
    fn try_tile_to_shape_by(self, target: T, order: O) -> Result<Self::Output, Error>;
}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape, D: Stride, T: Shape, O: Shape> TileToShapeBy<T, O> for Layout<S, D>
where
    Verdict<CoveringBy<O>, Self, T>: holds::TileToShape,
{
    type Output = LayoutOf<Outcome<CoveringBy<O>, Self, T>>;

    #[inline]
    fn try_tile_to_shape_by(self, target: T, _: O) -> Result<Self::Output, Error> {
        perform::<CoveringBy<O>, _, _>(self, target).map_err(|fault| fault.during(Verb::Tile))
    }
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// [`tile_to_shape`](Self::tile_to_shape), with the blocks in another order: a mode with a
    /// smaller entry in the static `order` runs faster. It panics where that method does.
    ///
    /// Law: the [`blocked_product`](Self::blocked_product) with an [`ordered`](crate::ordered) grid.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((4, 2):(1, 4)).tile_to_shape_by(shape!(8, 6, 2), shape!(2, 1, 3));
    /// assert_eq!(r, layout!(((4, 2), (2, 3), (1, 2)):((1, 24), (4, 8), (0, 48))));
    /// ```
    #[inline]
    #[track_caller]
    pub fn tile_to_shape_by<T, O, R: IsLayout>(self, target: T, order: O) -> Spelled<R>
    where
        Self: TileToShapeBy<T, O, Output = R>,
    {
        or_panic(self.try_tile_to_shape_by(target, order))
    }

    /// [`tile_to_shape_by`](Self::tile_to_shape_by), with an error in place of a panic.
    #[inline]
    pub fn try_tile_to_shape_by<T, O, R: IsLayout>(self, target: T, order: O) -> Result<Spelled<R>, Error>
    where
        Self: TileToShapeBy<T, O, Output = R>,
    {
        TileToShapeBy::try_tile_to_shape_by(self, target, order).map(spelled)
    }
}

operation! {
    /// Repeats this block, first mode fastest, until it has the shape `target`.
    ///
    /// Law: the [`blocked_product`](Self::blocked_product) whose modes have the sizes of `target`.
    /// It refuses a target that is no multiple of the block or has fewer modes, and where that
    /// product does.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let r = layout!((2, 2):(2, 1)).tile_to_shape(shape!(4, 6));
    /// assert_eq!(r, layout!(((2, 2), (2, 3)):((2, 4), (1, 8))));
    /// ```
    fn tile_to_shape / try_tile_to_shape(target: T is Shape) -> TiledToShape where TileToShape by Covering
}
