//! The products that pair mode `k` of the block with mode `k` of its arrangement.

use super::operation::operation;
use super::ordered::ordered;
use super::product::pick;
use crate::dynamic::shape::bare;
use crate::dynamic::tree::{Draft, Part};
use crate::dynamic::{DynLayout, DynTuple};
use crate::error::{Cause, Fault, require};
use alloc::vec::Vec;

/// Which of a pair of modes runs faster.
#[derive(Clone, Copy)]
enum Inner {
    Block,
    Grid,
}

fn interleave(block: Part<'_>, grid: Part<'_>, inner: Inner) -> Result<Draft, Fault> {
    let rank = block.rank().max(grid.rank());
    let grid = Draft::written(|out| out.push_tuple(|out| out.push_each(grid.padded_modes(rank))));
    let (mut starts, mut out) = (Draft::new(), Draft::new());
    pick(block, grid.root(), &mut starts)?;
    out.push_tuple(|out| {
        for (block, starts) in block.padded_modes(rank).zip(starts.root().modes()) {
            let pair = match inner {
                Inner::Block => [block, starts],
                Inner::Grid => [starts, block],
            };
            out.push_tuple(|out| out.push_each(pair));
        }
    });
    Ok(out)
}

fn cover(block: Part<'_>, target: &DynTuple<usize>, order: &DynTuple<usize>) -> Result<Draft, Fault> {
    let target = bare(target)?;
    let (rank, block_rank) = (target.root().rank(), block.rank());
    require(block_rank <= rank, Cause::TargetRank.of(block_rank, rank))?;
    let mut counts = Vec::with_capacity(rank);
    for (whole, part) in target.root().modes().map(Part::size).zip(block.padded_modes(rank).map(Part::size)) {
        require(part != 0, Cause::ZeroExtent.fault())?;
        require(whole.is_multiple_of(part), Cause::NotMultiple.of(whole, part))?;
        counts.push(DynTuple::Leaf(whole / part));
    }
    interleave(block, ordered(&DynTuple::Tuple(counts), order)?.root(), Inner::Block)
}

operation! {
    /// Lays whole copies of this block side by side, in the arrangement `grid`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 2));
    /// assert_eq!(a.blocked_product(DynLayout::new((3, 4), (1, 3))).to_string(), "((2,3),(2,4)):((1,4),(2,12))");
    /// ```
    fn blocked_product / try_blocked_product(a, grid: impl Into<DynLayout>) as Multiply =
        interleave(a, grid.into().root(), Inner::Block)
}

operation! {
    /// Interleaves copies of this block element by element, in the arrangement `grid`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 2));
    /// assert_eq!(a.raked_product(DynLayout::new((3, 4), (1, 3))).to_string(), "((3,2),(4,2)):((4,1),(12,2))");
    /// ```
    fn raked_product / try_raked_product(a, grid: impl Into<DynLayout>) as Multiply =
        interleave(a, grid.into().root(), Inner::Grid)
}

operation! {
    /// Repeats this block, first mode fastest, until it has the shape `target`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 2));
    /// assert_eq!(a.tile_to_shape((6, 8)).to_string(), "((2,3),(2,4)):((1,4),(2,12))");
    /// ```
    fn tile_to_shape / try_tile_to_shape(a, target: impl Into<DynTuple<usize>>) as Tile = cover(a, &target.into(), &DynTuple::Leaf(0))
}

operation! {
    /// Repeats this block until it has the shape `target`. A mode with a smaller entry in `order` runs faster.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 2));
    /// assert_eq!(a.tile_to_shape_by((6, 8), (1, 0)).to_string(), "((2,3),(2,4)):((1,16),(2,4))");
    /// ```
    fn tile_to_shape_by / try_tile_to_shape_by(a, target: impl Into<DynTuple<usize>>, order: impl Into<DynTuple<usize>>) as Tile =
        cover(a, &target.into(), &order.into())
}
