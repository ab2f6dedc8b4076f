//! Composing a tile of run-time strides with a static layout, in code that folds to constants.
//!
//! `compose` keeps a cold path for modes that turn out contiguous. The optimiser cannot always
//! rule it out, and its scratch arrays then cost a kernel local memory and most of its registers.

use crate::algebra::Compose;
use crate::error::Error;
use crate::flat::FlatLeaf;
use crate::layout::{IsLayout, NodeOf};
use crate::meta::{Array, ArrayOf, Node, is_static};

/// `tile.try_compose(positions)`, as a node.
#[inline(always)]
pub fn look_up<A, B, R>(tile: A, positions: B) -> Result<NodeOf<R>, Error>
where
    A: Compose<B, Output = R>,
    B: IsLayout,
    R: IsLayout,
{
    if const { is_static::<NodeOf<B>>() && !is_static::<NodeOf<R>>() }
        && let Some(result) = by_steps(tile.node(), positions.node())
    {
        return Ok(result);
    }
    Ok(tile.try_compose(positions)?.node())
}

/// Composes by evaluating. The leaves of `R` subdivide those of `positions`, so the stride of each is
/// `tile(positions(i))`, where `i` is the index of its first step. That holds only if no sum of steps
/// carries from one leaf of `tile` into the next; otherwise this returns `None`.
#[inline(always)]
fn by_steps<A: Node, R: Node>(tile: A, positions: impl Node) -> Option<R> {
    let (mut result, leaves) = (R::blank().leaves(), tile.leaves());
    let mut reached = ArrayOf::<usize, A::Count>::filled(0);
    let mut index = 1;
    for leaf in result.slice_mut() {
        let last = leaf.extent.checked_sub(1).filter(|_| leaf.static_extent)?;
        let mut rest = if last == 0 { 0 } else { usize::try_from(positions.at(index)).ok()? };
        leaf.stride = 0;
        for (&FlatLeaf { extent, stride, .. }, reached) in leaves.slice().iter().zip(reached.slice_mut()) {
            let digit = rest.checked_rem(extent)?;
            *reached = digit.checked_mul(last)?.checked_add(*reached).filter(|&reached| reached < extent)?;
            leaf.stride += digit as isize * stride;
            rest /= extent;
        }
        if rest != 0 {
            return None;
        }
        index *= leaf.extent;
    }
    Some(R::from_leaves(result.slice()))
}
