//! Planning a copy, in plain numbers. `strida_kernels::tiled` explains the kernel that most plans are for.

mod shared;
#[cfg(test)]
mod tests;
mod tile;

use strida::__gpu::{Loop, shared_loops};
use strida::DynLayout;
use strida_kernels::by_index::Leaf;
use strida_kernels::loops::Loops;
use strida_kernels::tiled::{GridStep, Plan, VECTOR};

/// A layout, and the address of its offset 0.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub origin: u64,
    pub layout: &'a DynLayout,
}

/// How a copy runs. Each pair has the destination's first. A word is what a thread moves at once.
pub enum Copying {
    Nothing,
    Tiled { plan: Box<Plan>, runs: [u64; 2], word: usize, shared_bytes: u32 },
    ByIndex { origins: [u64; 2], leaves: [Vec<Leaf>; 2], word: usize, words: u64 },
}

/// A tile starts at this many bytes, and shrinks until it fits in shared memory. Then five or six blocks
/// share a multiprocessor, and their loads hide each other's latency.
const TILE_BYTES: usize = 20 << 10;

/// The plan for two layouts of one size, with elements of `bytes`. The first repeats no offset.
pub fn copy(operands: [Operand; 2], bytes: usize) -> Copying {
    if operands[0].layout.size() == 0 || bytes == 0 {
        return Copying::Nothing;
    }
    tiled(operands, bytes).unwrap_or_else(|| by_index(operands, bytes))
}

/// The widest word that divides all these numbers.
fn widest(numbers: impl IntoIterator<Item = u64>) -> usize {
    1 << numbers.into_iter().fold(u64::from(VECTOR), |bits, number| bits | number).trailing_zeros()
}

fn tiled(operands: [Operand; 2], bytes: usize) -> Option<Copying> {
    let (start, mut loops) = shared_loops(operands.map(|operand| operand.layout), bytes)?;
    let origins = [0, 1].map(|k| operands[k].origin.wrapping_add_signed(start[k] as i64));
    // The bytes that are neighbours on both sides become one loop over words.
    let neighbours = match loops.first() {
        Some(first) if first.strides == [bytes as isize; 2] => bytes * loops.remove(0).extent,
        _ => bytes,
    };
    let strides = loops.iter().flat_map(|each| each.strides).map(|stride| stride as u64);
    let word = widest(strides.chain(origins).chain([neighbours as u64]));
    if neighbours > word {
        loops.insert(0, Loop { extent: neighbours / word, strides: [word as isize; 2] });
    }

    let budgets = std::iter::successors(Some(TILE_BYTES / word), |&words| (words > 1).then_some(words * 3 / 4));
    let (extents, staging) = budgets.map(|words| tile::extents(&loops, words, word)).find_map(|extents| {
        let tile: Vec<_> = loops.iter().zip(&extents).map(|(each, &extent)| Loop { extent, ..*each }).collect();
        let all_aligned = |side: usize| {
            let is_whole_vectors =
                |each: &Loop<2>, steps: usize| (each.strides[side] * steps as isize) % VECTOR as isize == 0;
            let mut cut = loops.iter().zip(&extents).filter(|&(each, &extent)| extent < each.extent);
            cut.all(|(each, &extent)| is_whole_vectors(each, extent) && is_whole_vectors(each, each.extent - extent))
        };
        let staging = shared::stage(&tile, origins, word, all_aligned)?;
        Some((extents, staging))
    })?;
    let grid = loops.iter().zip(extents).map(|(each, extent)| {
        let steps = |count: usize| each.strides.map(|stride| (stride as i64).wrapping_mul(count as i64));
        (each.extent.div_ceil(extent), GridStep { next: steps(extent), last: steps(each.extent - extent) })
    });
    let runs = [origins[0], origins[1] - u64::from(staging.first_word)];
    let Operand { origin, layout } = operands[1];
    let source_end = origin + ((layout.cosize() - layout.index(0)) * bytes) as u64;
    let shared_bytes = staging.bytes;
    Some(Copying::Tiled { plan: Box::new(staging.plan(Loops::new(grid)?, source_end)), runs, word, shared_bytes })
}

fn by_index(operands: [Operand; 2], bytes: usize) -> Copying {
    let origins = operands.map(|operand| operand.origin);
    let word = widest(origins.into_iter().chain([bytes as u64]));
    let leaves = operands.map(|Operand { layout, .. }| {
        let layout = layout.coalesce();
        let (shape, stride) = (layout.shape(), layout.stride());
        let leaves =
            shape.leaves().zip(stride.leaves()).map(|(&extent, &stride)| [extent as i64, stride as i64 * bytes as i64]);
        std::iter::once([(bytes / word) as i64, word as i64]).chain(leaves).collect()
    });
    Copying::ByIndex { origins, leaves, word, words: (operands[0].layout.size() * (bytes / word)) as u64 }
}
