//! The tilers that views take: none that overhangs, and for a mutable view, none that repeats.

use crate::algebra::{Dividing, Rule};
use crate::check::Aliasing;
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, Layout};
use crate::meta::{
    And, Array, Bool, CeilOver, Extent, False, Fine, FitsIsize, HCons, HNil, Head, IfNode, IfStatus, Leaf, Less, Nat,
    Next, Node, RefuseIf, Require, Scale, Sealed, Second, Shape, Status, Stride, Tail, Then, True, U0, U1, Unit, all,
    cause, count, for_each_tuple, holds, screen,
};
use crate::tensor::storage::Reference;
use core::ops::RangeFull;

/// A [`Tiler`](crate::Tiler) with no `overhang` in it, and how it cuts a layout `A` into tiles.
///
/// An integer may leave a ragged edge. A layout must divide its mode exactly.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as the tiler of a view",
    label = "not a tiler, or one with `overhang`",
    note = "a view never reaches past its end: for a ragged edge, use its clipped `tiles`",
    note = "to tile by a type parameter `X`, the layout needs the bound `strida::layouts::Tileable<X>`"
)]
pub trait ViewTiler: Copy + Sealed + Send + Sync {
    /// How many modes it has: the length of a tuple, and else 1.
    type Width: Nat;
    /// Whether it has no layout in it.
    type Rectangular: Bool;
    /// Refused if its static parts prove that it gives a position twice.
    type Aliasing: Status;
    /// A full tile.
    type Tile<A: Node>: Node;
    /// Where the tiles start, rounded up, and then the modes that the tiler does not reach.
    type Grid<A: Node>: Node;
    type Status<A: Node>: Status;

    fn check_injective(self) -> Result<(), Fault>;
    /// A full tile of `a`, and the grid of tiles. They are not validated, and may reach past a ragged edge.
    fn cut<A: Node>(self, a: A) -> Result<TileAndGrid<Self, A>, Fault>;
    /// Shortens the leaves of `tile` to the part that is inside `a`. `digits` says which tile it is,
    /// by a coordinate for each leaf of `grid`.
    fn clip<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize], tile: &mut [FlatLeaf]) -> Result<(), Fault>;
    /// The index in `a` of the first element of the tile at `digits`.
    fn start<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize]) -> usize;
}

/// The index in the grid `G` of the coordinate `digits`. Only the first entries of the two slices belong to `G`.
#[inline(always)]
fn index_in<G: Node>(grid: &[FlatLeaf], digits: &[usize]) -> usize {
    (0..count::<G>()).rev().fold(0, |index, k| index * grid[k].extent + digits[k])
}

/// Any [`ViewTiler`], as an argument. There is a trait for each verb only so that a compile error
/// can name it.
macro_rules! arguments {
    ($($Trait:ident $message:tt $(note $generic:tt)?,)*) => {$(
        screen! {
            #[diagnostic::on_unimplemented(
                message = $message,
                label = "not the tiler of a view",
                note = "a tiler is a layout, a `usize`, a static integer from `shape!`, `..`, or a tuple of tilers",
                note = "a view never reaches past its end: for a ragged edge, use its clipped `tiles`"
                $(, note = $generic)?
            )]
            pub trait $Trait for X where X: ViewTiler
        }
    )*};
}

arguments! {
    ToCompose "cannot compose a view: the argument is not a tiler, or has `overhang`",
    ToDivide "cannot divide a view: the argument is not a tiler, or has `overhang`",
    ToTile "cannot tile a view: the argument is not a tiler, or has `overhang`"
        note "to tile by a type parameter `X`, the layout needs the bound `strida::layouts::Tileable<X>`",
}

type TileAndGrid<X, A> = (<X as ViewTiler>::Tile<A>, <X as ViewTiler>::Grid<A>);

/// A tiler that a view of references `R` can take. For a mutable view, its static parts must not
/// prove that it gives a position twice.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as the tiler of a view",
    label = "not a tiler, or one with `overhang`",
    note = "a view never reaches past its end: for a ragged edge, use its clipped `tiles`",
    note = "to tile by a type parameter `X`, the layout needs the bound `strida::layouts::Tileable<X>`"
)]
pub trait TilerFor<R>: ViewTiler {}

impl<R: Reference, X: ViewTiler> TilerFor<R> for X where IfStatus<R::Exclusive, X::Aliasing, Fine>: holds::TilerFor {}

type Divided<A, B, Overhangs> = <Dividing as Rule>::Out<A, B, Overhangs>;

#[diagnostic::do_not_recommend]
impl<E: Extent> ViewTiler for E {
    type Width = U1;
    type Rectangular = True;
    type Aliasing = Fine;
    // A mode of one leaf needs no algebra. That keeps `tile` to a few instructions, and lets generic
    // code see the tile's shape.
    type Tile<A: Node> = IfNode<A::IsLeaf, Leaf<E, A::Step>, Head<Divided<A, Leaf<E, U1>, True>>>;
    type Grid<A: Node> =
        IfNode<A::IsLeaf, Leaf<CeilOver<A::Size, E>, Scale<A::Step, E>>, Second<Divided<A, Leaf<E, U1>, True>>>;
    type Status<A: Node> = all![
        RefuseIf<E::IsZero, cause::ZeroExtent>,
        Require<FitsIsize<E>, cause::TooLarge>,
        IfStatus<A::IsLeaf, Fine, <Dividing as Rule>::Status<A, Leaf<E, U1>, True>>,
    ];

    #[inline(always)]
    fn check_injective(self) -> Result<(), Fault> {
        Ok(())
    }

    #[inline(always)]
    fn cut<A: Node>(self, a: A) -> Result<(Self::Tile<A>, Self::Grid<A>), Fault> {
        require(self.get() != 0, Cause::ZeroExtent.fault())?;
        if const { <A::IsLeaf as typenum::Bit>::BOOL } {
            let tile = FlatLeaf::known(self.get(), a.at(1));
            let grid = FlatLeaf::known(a.size().div_ceil(self.get()), a.at(self.get()));
            return Ok((Node::from_leaves(&[tile]), Node::from_leaves(&[grid])));
        }
        let divided = Dividing::apply::<_, _, True>(a, Layout::trusted(self, U1::NEW).validated()?.node())?;
        Ok((divided.head().regroup(), divided.tail().head().regroup()))
    }

    #[inline(always)]
    fn clip<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize], tile: &mut [FlatLeaf]) -> Result<(), Fault> {
        let inside = self.get().min(a.size() - self.start(a, grid, digits));
        if const { count::<Self::Tile<A>>() == 1 } {
            tile[0].extent = inside;
            return Ok(());
        }
        let mut before = 1;
        for leaf in &mut tile[..count::<Self::Tile<A>>()] {
            leaf.extent = leaf.extent.min(inside.div_ceil(before));
            before *= leaf.extent;
        }
        require(before == inside, Cause::UnevenSplit.of(inside, before))
    }

    #[inline(always)]
    fn start<A: Node>(self, _: A, grid: &[FlatLeaf], digits: &[usize]) -> usize {
        index_in::<Self::Grid<A>>(grid, digits) * self.get()
    }
}

#[diagnostic::do_not_recommend]
impl<S: Shape, D: Stride> ViewTiler for Layout<S, D> {
    type Width = U1;
    type Rectangular = False;
    type Aliasing = Aliasing<S::Zip<D>>;
    type Tile<A: Node> = Head<Divided<A, S::Zip<D>, False>>;
    type Grid<A: Node> = Second<Divided<A, S::Zip<D>, False>>;
    type Status<A: Node> = <Dividing as Rule>::Status<A, S::Zip<D>, False>;

    #[inline]
    fn check_injective(self) -> Result<(), Fault> {
        flat::check_injective(self.node().leaves().slice_mut())
    }

    #[inline]
    fn cut<A: Node>(self, a: A) -> Result<(Self::Tile<A>, Self::Grid<A>), Fault> {
        let divided = Dividing::apply::<_, _, False>(a, self.node())?;
        Ok((divided.head(), divided.tail().head()))
    }

    #[inline(always)]
    fn clip<A: Node>(self, _: A, _: &[FlatLeaf], _: &[usize], _: &mut [FlatLeaf]) -> Result<(), Fault> {
        Ok(())
    }

    #[inline]
    fn start<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize]) -> usize {
        // Under `size:1`, an offset is an index. Whatever divides `a` divides that too.
        let indices = self.cut(Leaf(A::Size::from_value(a.size()), U1::NEW));
        indices.map_or(0, |(_, starts)| starts.at(index_in::<Self::Grid<A>>(grid, digits)) as usize)
    }
}

/// The items of a tiler that cuts nothing.
macro_rules! uncut {
    () => {
        type Rectangular = True;
        type Aliasing = Fine;
        type Status<A: Node> = Fine;

        #[inline(always)]
        fn check_injective(self) -> Result<(), Fault> {
            Ok(())
        }

        #[inline(always)]
        fn clip<A: Node>(self, _: A, _: &[FlatLeaf], _: &[usize], _: &mut [FlatLeaf]) -> Result<(), Fault> {
            Ok(())
        }

        #[inline(always)]
        fn start<A: Node>(self, _: A, grid: &[FlatLeaf], digits: &[usize]) -> usize {
            index_in::<Self::Grid<A>>(grid, digits)
        }
    };
}

#[diagnostic::do_not_recommend]
impl ViewTiler for RangeFull {
    type Width = U1;
    type Tile<A: Node> = A;
    type Grid<A: Node> = Unit;
    uncut!();

    #[inline(always)]
    fn cut<A: Node>(self, a: A) -> Result<(A, Unit), Fault> {
        Ok((a, Unit::blank()))
    }
}

#[diagnostic::do_not_recommend]
impl ViewTiler for () {
    type Width = U0;
    type Tile<A: Node> = HNil;
    type Grid<A: Node> = A::Modes;
    uncut!();

    #[inline(always)]
    fn cut<A: Node>(self, a: A) -> Result<(HNil, A::Modes), Fault> {
        Ok((HNil, a.regroup()))
    }
}

macro_rules! tuple_tiler {
    ($First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        tuple_tiler!($First $first, ($($Rest,)*), $($Rest $rest)*);
    };
    ($First:ident $first:ident, $Tail:ty, $($Rest:ident $rest:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$First: ViewTiler, $($Rest: ViewTiler),*> ViewTiler for ($First, $($Rest,)*) {
            type Width = Next<<$Tail as ViewTiler>::Width>;
            type Rectangular = And<$First::Rectangular, <$Tail as ViewTiler>::Rectangular>;
            type Aliasing = Then<$First::Aliasing, <$Tail as ViewTiler>::Aliasing>;
            type Tile<A: Node> = HCons<$First::Tile<A::Head>, <$Tail as ViewTiler>::Tile<A::Tail>>;
            type Grid<A: Node> = HCons<$First::Grid<A::Head>, <$Tail as ViewTiler>::Grid<A::Tail>>;
            type Status<A: Node> = all![
                RefuseIf<Less<A::Rank, Self::Width>, cause::TooManyModes, Self::Width, A::Rank>,
                $First::Status<A::Head>,
                <$Tail as ViewTiler>::Status<A::Tail>,
            ];

            #[inline(always)]
            fn check_injective(self) -> Result<(), Fault> {
                let ($first, $($rest,)*) = self;
                $first.check_injective().and(($($rest,)*).check_injective())
            }

            #[inline(always)]
            fn cut<A: Node>(self, a: A) -> Result<(Self::Tile<A>, Self::Grid<A>), Fault> {
                let ($first, $($rest,)*) = self;
                cut_both($first, ($($rest,)*), a)
            }

            #[inline(always)]
            fn clip<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize], tile: &mut [FlatLeaf]) -> Result<(), Fault> {
                let ($first, $($rest,)*) = self;
                clip_both($first, ($($rest,)*), a, grid, digits, tile)
            }

            #[inline(always)]
            fn start<A: Node>(self, a: A, grid: &[FlatLeaf], digits: &[usize]) -> usize {
                let (($first, $($rest,)*), used) = (self, count::<$First::Grid<A::Head>>());
                let later = ($($rest,)*).start(a.tail(), &grid[used..], &digits[used..]);
                $first.start(a.head(), grid, digits) + a.head().size() * later
            }
        }
    };
}

for_each_tuple!(tuple_tiler);

type BothTiles<H, T, A> = HCons<<H as ViewTiler>::Tile<Head<A>>, <T as ViewTiler>::Tile<Tail<A>>>;
type BothGrids<H, T, A> = HCons<<H as ViewTiler>::Grid<Head<A>>, <T as ViewTiler>::Grid<Tail<A>>>;
type BothCuts<H, T, A> = (BothTiles<H, T, A>, BothGrids<H, T, A>);

#[inline(always)]
fn cut_both<H: ViewTiler, T: ViewTiler, A: Node>(head: H, tail: T, a: A) -> Result<BothCuts<H, T, A>, Fault> {
    let ((tile, grid), (tiles, grids)) = (head.cut(a.head())?, tail.cut(a.tail())?);
    Ok((HCons { head: tile, tail: tiles }, HCons { head: grid, tail: grids }))
}

#[inline(always)]
fn clip_both<H: ViewTiler, T: ViewTiler, A: Node>(
    head: H,
    tail: T,
    a: A,
    grid: &[FlatLeaf],
    digits: &[usize],
    tile: &mut [FlatLeaf],
) -> Result<(), Fault> {
    head.clip(a.head(), grid, digits, tile)?;
    let (in_grid, in_tile) = (count::<H::Grid<A::Head>>(), count::<H::Tile<A::Head>>());
    tail.clip(a.tail(), &grid[in_grid..], &digits[in_grid..], &mut tile[in_tile..])
}
