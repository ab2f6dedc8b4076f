//! Choosing a tile: the box whose runs are long on both sides.

use strida::__gpu::Loop;
use strida_kernels::tiled::TILE_LOOPS;

/// The loops' indices, sorted by their strides on one side. Those of stride 0 come last.
pub fn order(loops: &[Loop<2>], side: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..loops.len()).collect();
    order.sort_by_key(|&k| loops[k].strides[side].unsigned_abs().wrapping_sub(1));
    order
}

/// The tile's extent along each loop, for at most `budget` words of `word` bytes.
pub fn extents(loops: &[Loop<2>], budget: usize, word: usize) -> Vec<usize> {
    let (orders, mut extents) = ([0, 1].map(|side| order(loops, side)), vec![1; loops.len()]);
    let mut growing = [true; 2];
    // The side with the shorter run doubles it, along the first of its loops that is not whole yet.
    loop {
        let next = |side: usize| {
            let place = orders[side].iter().position(|&k| extents[k] < loops[k].extent)?;
            Some((orders[side][..=place].iter().map(|&k| extents[k]).product::<usize>(), side, orders[side][place]))
        };
        let Some((_, side, k)) = (0..2).filter(|&side| growing[side]).filter_map(next).min() else { break };
        let room = budget / (extents.iter().product::<usize>() / extents[k]);
        let is_nearly_whole = loops[k].extent <= room.min(3 * extents[k]);
        let longer = if is_nearly_whole { loops[k].extent } else { room.min(2 * extents[k]) };
        // The two directions may split one loop between them, so one of the `TILE_LOOPS` stays free.
        let has_room = extents[k] > 1 || extents.iter().filter(|&&extent| extent > 1).count() + 1 < TILE_LOOPS;
        growing[side] = longer > extents[k] && has_room;
        extents[k] = if growing[side] { longer } else { extents[k] };
    }
    loops.iter().zip(extents).map(|(each, most)| even(each.extent, most, word)).collect()
}

/// A length of at most `most` whose tiles cover `extent` with little overlap. It is a multiple of a
/// power of two where it can be, which aligns the runs and fills the warps.
fn even(extent: usize, most: usize, word: usize) -> usize {
    let in_multiples_of = |unit: usize| {
        let count = extent.div_ceil(Some(most / unit * unit).filter(|&length| 4 * length >= 3 * most)?);
        let length = extent.div_ceil(count).next_multiple_of(unit);
        (unit == 1 || count * length <= extent + extent / 16).then_some(length)
    };
    let units = (0..=(64 / word).max(16).ilog2()).rev().map(|bits| 1 << bits);
    units.filter(|_| most < extent).find_map(in_multiples_of).unwrap_or(most)
}
