//! Choosing the rows along which a closure runs, and so which operands go through a buffer.

use super::batch::{MOVING, OPERANDS, SHORT_ROW};
use super::traffic::waits_for_each_row;
use super::turning;
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::{WAYS, collides, is_spread, share_a_set};
use crate::kernel::simd::prefetch::STREAMS;
use crate::kernel::simd::vector::REGISTER;
use crate::walk::{Access, Loop, Nest, crosses, is_broadcast, volume};

/// Larger elements fill a vector by themselves, and gain nothing from lying side by side.
pub const LARGEST_STAGED: usize = 16;

/// Short loops are joined into a row until it has this many elements.
pub const LONG_ROW: usize = 64;

/// An operand with one value for a shorter row than this is staged, so that several rows can be joined.
const HELD_ROW_BYTES: usize = 128;

/// Staging operands with gaps between all their elements takes longer than a simple closure's scalar loop, once their shortest
/// steps together have more bytes than this, with the first operand's counted twice. So does reversing elements of a whole word or more.
const MOST_STEP_BYTES: usize = 12;
const WORD_BYTES: usize = 8;

/// A call of the closure with no more rows than this takes about as long to start as to run.
const FEW_ROWS: usize = 4;

/// Costs are in sixteenths of the time that it takes to stage a byte.
const BYTE_COST: usize = 16;
const ROW_COST: usize = 128 * BYTE_COST;

/// A plan that stages a word or more for each element, in blocks, is slower than a scalar loop from this cost on.
const SLOW_BLOCKS_COST: usize = 10 * BYTE_COST + BYTE_COST / 8;

/// Which loops make up a row, and which operands are staged so that each has no gap in it, or is held at one value.
#[derive(Clone, Copy)]
pub struct RowPlan {
    /// How many of the nest's leading loops make up a row.
    pub loops: usize,
    pub staged: [bool; OPERANDS],
}

/// Whether a scalar loop beats staging, because of the operands' gaps or their direction. There is at least one loop.
#[inline]
pub fn has_wide_steps<const N: usize>(loops: &[Loop<N>], sizes: [usize; N]) -> bool {
    // A broadcast is staged less often.
    let costly = |k: usize| !is_broadcast(loops, k);
    let step = |k: usize| {
        loops.iter().map(|each| each.strides[k].unsigned_abs()).filter(|&bytes| bytes != 0).min().unwrap_or(0)
    };
    let step_bytes = (0..N)
        .filter(|&k| step(k) > sizes[k] && costly(k))
        .map(|k| step(k).saturating_mul(1 + usize::from(k == 0)))
        .fold(0, usize::saturating_add);
    let reverses = |k: usize| sizes[k] >= WORD_BYTES && loops[0].strides[k] == -(sizes[k] as isize) && costly(k);
    // A scalar loop across rows that collide would lose each line before it came back to it.
    (step_bytes > MOST_STEP_BYTES && loops[0].strides.iter().all(|&pitch| is_spread(pitch, WAYS)))
        || ((0..N).any(reverses) && loops[0].extent >= SHORT_ROW && !(0..N).any(|k| crosses(loops, k)))
}

/// Puts the nest in the memory order of the operand that leaves the least to stage. If every order needs
/// to stage a pinned operand or large elements, it takes the first operand's order, and returns `None`.
///
/// With the plan comes whether a scalar loop in the first operand's order is faster than to stage in blocks.
/// With `streams`, staging the first operand costs double, since it then cannot be streamed.
#[inline(never)] // Keeps the second nest out of the frames below the buffers.
pub fn choose(
    nest: &mut Nest<OPERANDS>,
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    streams: bool,
    machine: &Machine,
) -> Option<(RowPlan, bool)> {
    let is_cached = nest.loops.iter().take(2).all(|each| !collides(each.extent, &each.strides));
    // The best nest is kept whole. Sorting again would not bring it back, since a stride of 0 has no direction.
    let (mut best, mut ordered): (Option<(usize, RowPlan)>, _) = (None, Nest::new());
    for lead in (0..OPERANDS).filter(|&lead| memories[lead].size != 0) {
        nest.order_by(lead);
        let joined = (1..nest.loops.len()).find(|&count| volume(&nest.loops[..count]) >= LONG_ROW);
        let joined = joined.unwrap_or(nest.loops.len());
        for count in (1..=joined).filter(|&count| count == 1 || count == joined) {
            if let Some((cost, rows)) = price(&nest.loops, count, memories, access, streams, machine)
                && best.is_none_or(|(least, _)| cost < least)
            {
                best = Some((cost, rows));
                ordered.copy_from(nest);
            }
        }
        if best.is_some_and(|(cost, _)| cost < BYTE_COST) {
            break;
        }
    }
    let Some((cost, rows)) = best else {
        nest.order_by(0);
        return None;
    };
    nest.copy_from(&ordered);
    let staged = (0..OPERANDS).filter(|&k| rows.staged[k] && !is_broadcast(&nest.loops, k));
    let is_costly =
        cost >= SLOW_BLOCKS_COST && is_cached && staged.map(|k| memories[k].size).sum::<usize>() >= WORD_BYTES;
    Some((rows, is_costly))
}

/// How many operands move along a row of these loops. The closure holds the others still, each at its one value.
pub fn moving(row: &[Loop<OPERANDS>], first_size: usize) -> usize {
    let is_long = volume(row).saturating_mul(first_size) >= HELD_ROW_BYTES;
    if is_long && row.iter().all(|each| each.strides[MOVING..] == [0; OPERANDS - MOVING]) { MOVING } else { OPERANDS }
}

/// The cost for each element, if the first `count` loops make up a row.
fn price(
    loops: &[Loop<OPERANDS>],
    count: usize,
    memories: &[Memory; OPERANDS],
    access: &[Access; OPERANDS],
    streams: bool,
    machine: &Machine,
) -> Option<(usize, RowPlan)> {
    let (row, outer) = loops.split_at(count);
    let (mut cost, mut staged) = (ROW_COST / volume(row), [false; OPERANDS]);
    let has_swizzle = memories[MOVING..].iter().any(|memory| memory.swizzle.is_some());
    let moving = if has_swizzle { OPERANDS } else { moving(row, memories[0].size) };
    let runs_along = |k: usize, each: &Loop<OPERANDS>| {
        memories[k].size == 0 || (each.strides[k] == memories[k].size as isize && !is_broadcast(loops, k))
    };
    for (k, memory) in memories[..moving].iter().enumerate() {
        let follows =
            |bytes: usize, each: &Loop<OPERANDS>| (each.strides[k] == bytes as isize).then(|| bytes * each.extent);
        let is_dense = row.iter().try_fold(memory.size, follows).is_some();
        if memory.size == 0 || (is_dense && memory.swizzle.is_none()) {
            // Of orders that stage equally much, the best takes the most bytes as they lie. A stream needs the first operand's.
            let skips_about = || outer.iter().any(|each| each.rank_in(k) < outer[0].rank_in(k));
            if !streams && skips_about() && !is_broadcast(loops, k) {
                cost += memory.size.min(WORD_BYTES);
            }
            continue;
        }
        if access[k] == Access::Write
            && let ([across], false, None) = (row, streams, memory.swizzle)
            && let Some(along) = outer.iter().find(|each| each.strides[k] == memory.size as isize)
            && (1..OPERANDS).all(|source| runs_along(source, across))
            && let Some(turning) = turning::cost([across, along], memory.size, BYTE_COST, machine)
        {
            (cost, staged[k]) = (cost + turning, true);
            continue;
        }
        let fills_records = row[0].extent >= LONG_ROW
            && (2 * memory.size..=STREAMS * memory.size).contains(&row[0].strides[k].unsigned_abs());
        let trips = match access[k] {
            _ if memory.size > LARGEST_STAGED => return None,
            Access::Pinned => return None,
            // What a stride of 0 repeats is staged once and kept, or else is quick to fill in.
            Access::Read if row[count - 1].strides[k] == 0 => {
                usize::from(outer.iter().any(|each| each.strides[k] != 0))
            }
            Access::Read => 2,
            // The way back stores short pieces to many rows, which is slow if those all share a cache set.
            Access::Write if row[0].extent > usize::from(WAYS) && share_a_set(row[0].strides[k]) => {
                10 << usize::from(streams)
            }
            // With deep queues, streamed pixels beat cached ones even if their planes are wider.
            Access::Write if streams && machine.has_deep_queues && fills_records => 12,
            Access::Write => 3 << usize::from(streams),
            Access::Update => 5,
        };
        // A swizzled operand is always staged, but it moves in whole runs only if the row follows its own order.
        let weight = match memory.swizzle {
            Some(_) if !is_dense => 4 * LARGEST_STAGED,
            _ => memory.size,
        };
        // To join rows that fill a register, a copy spends as long on each as the closure would, unless that gets few at a time.
        if let [first, second, ..] = row
            && (second.extent > FEW_ROWS || loops.len() == 2)
            && first.strides[k] == memory.size as isize
            && first.extent >= SHORT_ROW.max(REGISTER / memory.size)
            && !is_broadcast(loops, k)
            && !(streams && waits_for_each_row(loops, k))
        {
            cost += ROW_COST / first.extent;
        }
        (cost, staged[k]) = (cost + trips * weight * BYTE_COST / 2, true);
    }
    Some((cost, RowPlan { loops: count, staged }))
}
