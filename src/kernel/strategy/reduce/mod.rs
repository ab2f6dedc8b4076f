//! Reducing some loops of a source, and keeping the others in a destination.
//!
//! The destination is made a [`tile`] at a time. After the [`choice`] of a [`way`], a [`plan`] cuts the source into blocks,
//! and a [`reducer`] adds each [`block`] to the tile's totals: across its rows, [`along`] them, by [`halving`] if they are many and
//! short, or [`one_by_one`] if they have gaps. A [`cascade`] keeps the totals accurate, and a copy writes them out unless they are in place.

mod along;
mod block;
mod cascade;
mod choice;
mod halving;
mod one_by_one;
mod plan;
pub mod reducer;
pub mod small;
mod tile;
mod way;

use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::walk::block::{Blocks, Extents};
use crate::walk::{Loop, Nest, volume};
use block::{Adder, stage};
use cascade::Cascade;
use plan::Plan;
use reducer::Reducer;
use tile::Tile;
pub use way::is_kept;
use way::{MOST_ROWS, STAGED_BYTES, Way, addends};

/// Overwrites each element of `dst` with the total of those elements of `src` that the nest pairs
/// with it. The nest is in the source's order, and its strides count bytes.
///
/// # Safety
///
/// At each step `src` may be read and `dst` written, and no element is in both. Only a stride of 0 repeats
/// an element of `dst`. The elements are aligned, are those of the reducer, and have 1 to 64 bytes.
#[inline(never)] // Keeps the buffers out of the frames of small jobs.
pub unsafe fn reduce(dst: &Memory, src: &Memory, nest: &mut Nest<2>, machine: Machine, reducer: &mut dyn Reducer) {
    // The plan takes at least two loops, of which the last runs once. Its strides of 0 end any search for a gap or a reduced loop.
    if nest.loops.is_empty() {
        nest.loops.push(Loop::ONCE);
    }
    nest.loops.push(Loop::ONCE);
    let mut extents = Extents::new();
    let Plan { way, staged } = Plan::new(&mut nest.loops, &mut extents, src, dst.size, &machine);
    buffer!(room: cascade::BYTES);
    buffer!(buffer: STAGED_BYTES);
    const { assert!(cascade::LEVEL_BYTES <= STAGED_BYTES) };
    let addends = addends(&nest.loops);
    // Prefetching slows a source that does not come from main memory.
    let bytes = volume(&nest.loops).saturating_mul(src.size);
    let (prefetches, is_far) =
        (!staged && bytes >= machine.contended_bytes(), !staged && bytes / 2 >= machine.far_bytes);
    let (mut cascade, mut adder) =
        (Cascade::new(room, addends, dst.size), Adder::new(way, staged, is_far, [dst.size, src.size]));
    // Totals that lie as in the destination are added up there, which saves a copy. That does
    // not pay for many passes over them, since the destination may not be aligned.
    let may_add_in_place = dst.swizzle.is_none() && (way == Way::Along || addends <= MOST_ROWS);
    let machine = Machine { has_stack_to_spare: false, ..machine.within_caches() };

    // All the blocks of one tile come before those of the next.
    let mut blocks = Blocks::new(&nest.loops, nest.start);
    blocks.cut(&extents, is_kept);
    let (mut tile, mut is_fitted) = (Tile::new(dst.size), false);
    loop {
        if !is_fitted {
            tile.fit(&blocks, way);
        }
        let (corner, in_place) = (blocks.start[0], may_add_in_place && tile.is_like_dst);
        cascade.start(tile.len, in_place.then(|| dst.address(corner)));
        // SAFETY: each block is a part of the source, the adder is fitted to it, and its totals are the tile's.
        // The buffer has room for a block, and then for the totals.
        unsafe {
            let moved = loop {
                if !is_fitted {
                    adder.fit(&blocks);
                    if prefetches {
                        reducer.set_lead(adder.lead());
                    }
                }
                if staged {
                    stage(buffer, src, &blocks, machine);
                }
                adder.add(if staged { buffer } else { src.address(blocks.start[1]) }, &mut cascade, reducer);
                let moved = blocks.advance();
                is_fitted = moved.is_some_and(|moved| !moved.reshaped);
                if moved.is_none_or(|moved| is_kept(&nest.loops[moved.along])) {
                    break moved;
                }
            };
            cascade.finish(reducer);
            if !in_place {
                tile.write(dst, corner, [cascade.totals, buffer], reducer, machine);
            }
            if moved.is_none() {
                return;
            }
        }
    }
}
