//! The tensor whose elements are its own coordinates, with static strides.

use crate::algebra::{Compose, FlatDivide, LogicalDivide, Slice, TiledDivide, ZippedDivide};
use crate::error::{Error, Verb, or_panic};
use crate::flat::{self, FlatLeaf};
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf, layout_of};
use crate::meta::{
    Array, ArrayOf, Bare, Chain, Count, Difference, Extent, First, Flat, HCons, HNil, INTERNAL, Leaf, Mapped, Next,
    Node, Refill, Shape, U1, bare,
};
use crate::shape::{CoordOf, InRange, ShapeOps, measurable};
use crate::tensor::api::{GridShape, PartitionBy, TileBy};
use crate::tensor::{Picks, TileCoord, ToCoordinate, ViewTiler};
use crate::thread::ShareBy;
use core::fmt;

/// The coordinates of the shape `S`, cut as a view would be: from [`coordinates`].
///
/// `Axes` has a layout and an offset for each leaf of `S`, which give that leaf of a coordinate.
/// With no memory to overrun, it may be cut past its edge, and [`contains`](Self::contains) tells where.
#[derive(Clone, Copy)]
pub struct Coordinates<S, Axes> {
    shape: S,
    axes: Axes,
}

/// A `usize` for each leaf of `S`.
type Point<S> = <Mapped<Bare<S>, ToCoordinate> as Node>::Shape;

/// The coordinates of `shape`, as a tensor that [`tile`](Coordinates::tile), [`share`](Coordinates::share)
/// and the divides cut as they cut data. Unlike [`identity`](crate::identity)'s, its strides are
/// static, so a thread's coordinates differ from its first by constants.
///
/// # Panics
///
/// If the size does not fit `isize`.
///
/// ```
/// # use strida::{atoms::coordinates, prelude::*};
/// let copy = tiled_copy(row_major(shape!(2, 2)), row_major(shape!(1, 2)));
/// let mine = coordinates((5, 7)).tile(shape!(4, 4), (1, 1)).share(copy, 1);
/// assert!(mine.iter().eq([(4, 6), (4, 7), (6, 6), (6, 7)]));
/// assert!(mine.contains(0) && !mine.contains(1));
/// ```
#[doc(alias = "make_identity_tensor")]
#[inline(always)]
#[track_caller]
pub fn coordinates<S: Shape>(shape: S) -> Coordinates<S, <Flat<Bare<S>> as EachLeaf<Bare<S>>>::Axes>
where
    Flat<Bare<S>>: EachLeaf<Bare<S>>,
{
    Coordinates { shape, axes: Flat::<Bare<S>>::axes(or_panic(measurable(shape))) }
}

/// A list of the last leaves of the shape `A`. For each, `axes` makes the layout that gives its coordinate.
pub trait EachLeaf<A> {
    type Axes;

    fn axes(whole: A) -> Self::Axes;
}

impl<A> EachLeaf<A> for HNil {
    type Axes = HNil;

    #[inline(always)]
    fn axes(_: A) -> HNil {
        HNil
    }
}

/// `A` with stride 1 at the leaf just before the leaves `Later`, and 0 at the others. `S` is that leaf's extent.
type Counting<A, S, Later> =
    Refill<A, Chain<First<Flat<A>, Difference<Count<A>, Next<Count<Later>>>>, HCons<Leaf<S, U1>, Later>>>;

impl<A: Node, S: Extent, D, Later: Node + EachLeaf<A>> EachLeaf<A> for HCons<Leaf<S, D>, Later> {
    type Axes = HCons<(LayoutOf<Counting<A, S, Later>>, isize), Later::Axes>;

    #[inline(always)]
    fn axes(whole: A) -> Self::Axes {
        HCons { head: (Layout::from_leaves(whole.leaves().slice()), 0), tail: Later::axes(whole) }
    }
}

/// An operation with its arguments, which gives a part of the layout `L` and its offset.
pub trait Cut<L>: Copy {
    type Part: IsLayout;

    fn cut(self, layout: L) -> Result<(Self::Part, isize), Error>;
}

/// A list of axes, each of which `Op` can cut.
pub trait CutEach<Op> {
    type Parts;

    fn cut_each(self, op: Op) -> Result<Self::Parts, Error>;
}

impl<Op> CutEach<Op> for HNil {
    type Parts = HNil;

    #[inline(always)]
    fn cut_each(self, _: Op) -> Result<HNil, Error> {
        Ok(HNil)
    }
}

impl<Op: Cut<L>, L, Later: CutEach<Op>> CutEach<Op> for HCons<(L, isize), Later> {
    type Parts = HCons<(Op::Part, isize), Later::Parts>;

    #[inline(always)]
    fn cut_each(self, op: Op) -> Result<Self::Parts, Error> {
        let (part, offset) = op.cut(self.head.0)?;
        Ok(HCons { head: (part, self.head.1.wrapping_add(offset)), tail: self.tail.cut_each(op)? })
    }
}

/// Declares an operation as a [`Cut`], and as a method with its `try_` twin.
macro_rules! cuts {
    ($(
        $(#[$meta:meta])*
        $method:ident / $try_method:ident as $Op:ident<$($X:ident $(: $Kind:path)?),+>($($x:ident: $Arg:ty),+)
        where [$($bounds:tt)*] -> $Part:ty = |$layout:ident| $body:expr;
    )*) => {$(
        #[derive(Clone, Copy)]
        pub struct $Op<$($X),+>($($Arg),+);

        impl<L, $($X: Copy $(+ $Kind)?),+> Cut<L> for $Op<$($X),+> where $($bounds)* {
            type Part = $Part;

            #[inline(always)]
            fn cut(self, $layout: L) -> Result<($Part, isize), Error> {
                let Self($($x),+) = self;
                $body
            }
        }

        impl<S: Shape, Axes> Coordinates<S, Axes> {
            #[doc = concat!("The coordinates of a view's `", stringify!($method), "`. It panics where that does.")]
            $(#[$meta])*
            #[inline(always)]
            #[track_caller]
            pub fn $method<$($X,)+ Parts>(self, $($x: $Arg),+) -> Coordinates<S, Parts>
            where
                Axes: CutEach<$Op<$($X),+>, Parts = Parts>,
            {
                or_panic(self.$try_method($($x),+))
            }

            #[doc = concat!("[`", stringify!($method), "`](Self::", stringify!($method), "), with an error in place of a panic.")]
            #[inline(always)]
            pub fn $try_method<$($X,)+ Parts>(self, $($x: $Arg),+) -> Result<Coordinates<S, Parts>, Error>
            where
                Axes: CutEach<$Op<$($X),+>, Parts = Parts>,
            {
                Ok(Coordinates { shape: self.shape, axes: self.axes.cut_each($Op($($x),+))? })
            }
        }
    )*};
}

type Picked<L, X, C> =
    LayoutOf<<C as Picks>::Picked<<X as ViewTiler>::Tile<NodeOf<L>>, <X as ViewTiler>::Grid<NodeOf<L>>>>;

#[inline(always)]
fn whole_tile<L, X, C>(layout: L, tiler: X, coord: C) -> Result<(Picked<L, X, C>, isize), Error>
where
    L: IsLayout,
    X: ViewTiler,
    C: TileCoord<GridShape<L, X>>,
{
    let picked = tiler.cut(layout.node()).and_then(|(tile, grid)| {
        let (picked, offset) =
            coord.pick(tile, grid, ArrayOf::<usize, Count<X::Grid<L::Node>>>::filled(0).slice_mut())?;
        flat::validate(picked.leaves().slice()).map(|()| (layout_of(picked), offset))
    });
    picked.map_err(|fault| fault.during(Verb::Tile))
}

cuts! {
    /// But a tile may hang over the edge.
    tile / try_tile as Tiling<X: ViewTiler, C>(tiler: X, coord: C)
    where [L: IsLayout + TileBy<X>, C: TileCoord<GridShape<L, X>>] -> Picked<L, X, C> = |layout| whole_tile(layout, tiler, coord);
    share / try_share as Sharing<X>(deal: X, thread: usize)
    where [L: ShareBy<X>] -> L::Output = |layout| layout.share_of(deal, thread, INTERNAL);
    partition / try_partition as Partitioning<X>(threads: X, id: usize)
    where [L: PartitionBy<X>] -> L::Output = |layout| layout.part_of(threads, id, INTERNAL);
    slice / try_slice as Slicing<X>(coord: X)
    where [L: Slice<X>] -> L::Output = |layout| layout.try_slice(coord);
    /// The tiler may [`overhang`](crate::overhang), as in the divides.
    compose / try_compose as Composing<X>(tiler: X)
    where [L: Compose<X>] -> L::Output = |layout| Ok((layout.try_compose(tiler)?, 0));
    logical_divide / try_logical_divide as DividingLogical<X>(tiler: X)
    where [L: LogicalDivide<X>] -> L::Output = |layout| Ok((layout.try_logical_divide(tiler)?, 0));
    zipped_divide / try_zipped_divide as DividingZipped<X>(tiler: X)
    where [L: ZippedDivide<X>] -> L::Output = |layout| Ok((layout.try_zipped_divide(tiler)?, 0));
    tiled_divide / try_tiled_divide as DividingTiled<X>(tiler: X)
    where [L: TiledDivide<X>] -> L::Output = |layout| Ok((layout.try_tiled_divide(tiler)?, 0));
    flat_divide / try_flat_divide as DividingFlat<X>(tiler: X)
    where [L: FlatDivide<X>] -> L::Output = |layout| Ok((layout.try_flat_divide(tiler)?, 0));
}

/// A list of axes, each of which has the coordinate `C`.
pub trait ReadEach<C>: Copy {
    fn read(self, coord: C, out: &mut [FlatLeaf]);
}

impl<C> ReadEach<C> for HNil {
    #[inline(always)]
    fn read(self, _: C, _: &mut [FlatLeaf]) {}
}

impl<C: CoordOf<L::Shape>, L: IsLayout, Later: ReadEach<C>> ReadEach<C> for HCons<(L, isize), Later> {
    #[inline(always)]
    fn read(self, coord: C, out: &mut [FlatLeaf]) {
        out[0].extent = self.head.1.wrapping_add(self.head.0.offset(coord)) as usize;
        self.tail.read(coord, &mut out[1..]);
    }
}

impl<S: Shape, L: IsLayout, Later> Coordinates<S, HCons<(L, isize), Later>> {
    /// The count of elements.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.axes.head.0.size()
    }

    /// The element at `coord`: a coordinate of the original shape, which may lie past its end.
    ///
    /// # Panics
    ///
    /// If `coord` is out of range.
    #[inline(always)]
    #[track_caller]
    pub fn get<C: CoordOf<L::Shape>>(&self, coord: C) -> Point<S>
    where
        Later: ReadEach<C>,
    {
        or_panic(bare(coord).matches::<InRange, _>(self.axes.head.0.node()).map_err(|fault| fault.during(Verb::Index)));
        let mut digits = bare(self.shape).leaves();
        self.axes.read(coord, digits.slice_mut());
        Shape::read_extents(&mut digits.slice())
    }

    /// Whether the element at `coord` lies inside the original shape. It panics where [`get`](Self::get) does.
    #[doc(alias = "elem_less")]
    #[inline(always)]
    #[track_caller]
    pub fn contains<C: CoordOf<L::Shape>>(&self, coord: C) -> bool
    where
        Later: ReadEach<C>,
    {
        let (digits, extents) = (bare(self.get(coord)).leaves(), bare(self.shape).leaves());
        digits.slice().iter().zip(extents.slice()).all(|(digit, extent)| digit.extent < extent.extent)
    }

    /// The elements in index order.
    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Point<S>>
    where
        usize: CoordOf<L::Shape>,
        Later: ReadEach<usize>,
    {
        (0..self.size()).map(move |index| self.get(index))
    }
}

impl<S: Shape, Axes> fmt::Debug for Coordinates<S, Axes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coordinates").field("shape", &format_args!("{}", self.shape.display())).finish_non_exhaustive()
    }
}
