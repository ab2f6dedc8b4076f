//! Choosing between shuffles, patches and the other strategies, where a job's fastest loops are short.
//!
//! A cost here is the number of loads and stores that it takes to move a lane's bytes.

use super::job::{Dims, Job};
use super::lines::LONG_LINE;
use super::patches::Patches;
use super::shuffled;
use crate::kernel::machine::Machine;
use crate::kernel::simd::tile::Kernel;
use crate::kernel::simd::vector::LANE;

/// A load and a store for each lane.
const INTERLEAVING_COST: usize = 2;

/// A plain loop along a long line is hard to beat with more.
const LONG_LINE_BUDGET: usize = 10;

/// Beside tiles, a shuffle's recipe repays its making from this many bytes on, for each of the machine's `few_elements`.
const RECIPE_COST: usize = 40;

/// Returns false, with nothing done, if neither beats what would run otherwise: this kernel for `tiles`, or else
/// a loop over single elements.
///
/// # Safety
///
/// The copy is valid.
#[inline(never)] // Keeps the plans out of the frames of other copies.
pub unsafe fn try_copy(job: &Job, tiles: Option<Kernel>, machine: Machine) -> bool {
    let room = &mut Dims::new();
    let patches = Patches::find(job, room, machine);
    let budget = match &patches {
        Some(patches) => Some(INTERLEAVING_COST + 2 * accesses(patches.piece.min(LANE))),
        None => tiles.map_or_else(|| to_beat_elements(job), |kernel| to_beat_tiles(job, kernel, &machine)),
    };
    // SAFETY: the job is valid, and `patches` is a plan for it.
    unsafe {
        budget.is_some_and(|budget| shuffled::try_copy(job, budget, machine))
            || patches.map(|patches| patches.copy(job.at)).is_some()
    }
}

/// The loads, or the stores, that move a lane's bytes in pieces of so many. An odd piece takes two.
fn accesses(piece: usize) -> usize {
    (LANE << u32::from(!piece.is_power_of_two())).div_ceil(piece)
}

/// Shuffles take longer to plan, so their loads and stores together must be as few as the elements' loads alone.
fn to_beat_elements(&Job { size, ref dims, .. }: &Job) -> Option<usize> {
    let is_long = dims.first().is_some_and(|line| line.extent >= LONG_LINE);
    (size < LANE).then(|| accesses(size).min(if is_long { LONG_LINE_BUDGET } else { usize::MAX }))
}

/// Tiles suit the caches better. So they always win if they move whole lanes, or large elements from far apart. They also win
/// on a small job, since they take less planning.
fn to_beat_tiles(job @ &Job { size, ref dims, .. }: &Job, kernel: Kernel, machine: &Machine) -> Option<usize> {
    if job.elements() * size < machine.few_elements.saturating_mul(RECIPE_COST) {
        return None;
    }
    let [stored, loaded] = [kernel.src_rows, kernel.dst_rows].map(|rows| LANE.min(rows * size));
    let may_lose = stored.min(loaded) < LANE && (size <= 4 || dims[0].src.unsigned_abs() <= 2 * LANE);
    // Cutting an odd piece out of a register costs as much as storing it.
    may_lose.then(|| accesses(loaded) + (accesses(stored) << u32::from(!stored.is_power_of_two())))
}
