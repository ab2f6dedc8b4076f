//! Running a closure on matrices with transposed sources, in one pass and without a buffer.
//!
//! The closure's own loop transposes a block of each such source in registers, so the job moves as a copy does. That loop
//! *sweeps* a line of blocks, down the matrix or along it. A sweep uses only a part of a cache line in each run of memory that it
//! crosses, so it must be short enough for the next sweep to find those lines again.

use arrayvec::ArrayVec;

use super::batch::{Batch, Body, OPERANDS, Stepping, addresses, block_height};
use super::matrices::MatrixJob;
use super::pieces::Pieces;
use super::shapes::{Crossing, is_scattered};
use super::stage::Sides;
use super::tiling::{Kind, Tiling};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, LONG_RUN, WAYS, is_spread, period};
use crate::kernel::simd::transpose::BLOCK_WIDTH;
use crate::kernel::simd::vector::LANE;
use crate::walk::{Access, Loop, Panel, offsets_at, volume};

/// The elements in a sweep, if nothing collides. In a job so large that L3 may lose it, a processor without deep queues
/// prefetches only long ones.
const NEAR_SWEEP: usize = 128;
const FAR_SWEEP: usize = 512;

/// Sweeps lie side by side for so many elements, before the first of them is continued.
const SPAN: usize = 128;

/// If the longest sweeps in the two directions add up to fewer elements, and neither spans the matrix, the rows collide too much
/// to do without a buffer.
const SHORTEST_SWEEPS: usize = 48;

/// The elements outside whole blocks take a scalar loop. They may be one in so many, with each edge counted as a few more.
const EDGE_SHARE: usize = 6;
const EDGE_COST: usize = 16;

/// A block's row of 2-byte results fills half a register. In a matrix of more elements, tiles that store whole lines are faster.
const MOST_NARROWED: usize = 1000;

/// Matrices of up to so many elements go in groups, if there are so many of them. A group has about so many bytes in all.
const MOST_GROUPED: usize = 400;
const FEWEST_GROUPED: usize = 4;
const GROUP_BYTES: usize = 16 << 10;

/// Returns false, with nothing done, if blocks do not suit the job. If it `is_far`, it takes long sweeps.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says.
pub unsafe fn try_run(job: &MatrixJob, body: &mut Body, is_far: bool) -> bool {
    let Some(height) = height_of_blocks(job.panel, job.access, &body.sizes[..job.access.len()]) else { return false };
    let Some((tiling, goes_down)) = sweeps(job, &body.sizes, height, is_far) else { return false };
    let Panel { row, rows, .. } = job.panel;
    let (along, down) = (row.scaled([BLOCK_WIDTH; OPERANDS]), rows.scaled([height; OPERANDS]));
    if let [matrices, outer @ ..] = job.outer
        && row.extent * rows.extent <= MOST_GROUPED
        && matrices.extent >= FEWEST_GROUPED
    {
        let blocks =
            [Loop { extent: rows.extent / height, ..down }, Loop { extent: row.extent / BLOCK_WIDTH, ..along }];
        run_in_groups(&MatrixJob { outer, ..*job }, matrices, blocks, height, body);
        return true;
    }
    let (sweep, across) = if goes_down { (down, along) } else { (along, down) };
    let mut blocks = Batch { start: *job.origins, row: sweep, rows: across, stepping: Stepping::Blocks(job.panel) };
    job.for_each_tile(&tiling, |offsets, _, sides @ [width, length]| {
        let counts @ [columns, bands] = [width / BLOCK_WIDTH, length / height];
        blocks.start = addresses(job.origins, offsets);
        [blocks.row.extent, blocks.rows.extent] = if goes_down { [bands, columns] } else { counts };
        (body.visit)(&blocks);
        for_each_edge(job.panel, sides, height, |offsets, [row, rows]| {
            (body.visit)(&Batch { start: addresses(&blocks.start, offsets), row, rows, stepping: Stepping::Edge });
        });
    });
    true
}

/// Visits each edge that whole blocks of this `height` leave in a tile: its offsets from the tile's corner, and its two loops.
#[inline(always)]
fn for_each_edge(
    Panel { row, rows, .. }: &Panel<OPERANDS>,
    [width, length]: Sides,
    height: usize,
    mut visit: impl FnMut([isize; OPERANDS], [Loop<OPERANDS>; 2]),
) {
    let (wide, high) = (width - width % BLOCK_WIDTH, length - length % height);
    if wide != width {
        visit(
            row.advance([0; OPERANDS], wide),
            [Loop { extent: high, ..*rows }, Loop { extent: width - wide, ..*row }],
        );
    }
    if high != length {
        visit(
            rows.advance([0; OPERANDS], high),
            [Loop { extent: width, ..*row }, Loop { extent: length - high, ..*rows }],
        );
    }
}

/// Runs the job at each step of a loop over small `matrices`, whose whole `blocks` have this `height`. A call of the closure would
/// take longer to start than a matrix does. So each call has one line of blocks, or of an edge, from every matrix in a group.
#[inline(never)] // Keeps the batches out of the frames of other jobs.
fn run_in_groups(
    job: &MatrixJob,
    matrices: &Loop<OPERANDS>,
    blocks: [Loop<OPERANDS>; 2],
    height: usize,
    body: &mut Body,
) {
    let (Panel { start, row, rows }, mut parts) = (job.panel, ArrayVec::<_, 3>::new());
    let mut add_part = |offsets, [a, b]: [Loop<OPERANDS>; 2], stepping| {
        let [line, lines] = if a.extent >= b.extent { [a, b] } else { [b, a] };
        parts.push((offsets, lines, Batch { start: *job.origins, row: line, rows: *matrices, stepping }));
    };
    add_part([0; OPERANDS], blocks, Stepping::Blocks(job.panel));
    for_each_edge(job.panel, [row.extent, rows.extent], height, |offsets, edge| {
        add_part(offsets, edge, Stepping::Edge)
    });
    let most = GROUP_BYTES.div_ceil(row.extent * rows.extent * body.sizes.iter().sum::<usize>());
    for step in 0..volume(job.outer) {
        let start = offsets_at(job.outer, *start, step);
        for first in (0..matrices.extent).step_by(most) {
            let corner = addresses(job.origins, matrices.advance(start, first));
            for (offsets, lines, batch) in &mut parts {
                (batch.start, batch.rows.extent) = (addresses(&corner, *offsets), most.min(matrices.extent - first));
                for _ in 0..lines.extent {
                    (body.visit)(batch);
                    batch.start = addresses(&batch.start, lines.strides);
                }
            }
        }
    }
}

/// The height of the closure's blocks, if it has a loop for them, and they cover most of the matrix.
pub fn height_of_blocks(
    Panel { row, rows, .. }: &Panel<OPERANDS>,
    access: &[Access],
    sizes: &[usize],
) -> Option<usize> {
    let height = block_height(sizes);
    if height == 0 || access[0] == Access::Pinned || row.strides[0] != sizes[0] as isize {
        return None;
    }
    let mut is_crossed = false;
    for (k, &size) in sizes.iter().enumerate().skip(1) {
        let is_transposed = row.strides[k] != 0 && row.strides[k] != size as isize;
        let fills_lanes = size * height == LANE && rows.strides[k] == size as isize;
        if access[k] != Access::Read || (is_transposed && !fills_lanes) {
            return None;
        }
        is_crossed |= is_transposed;
    }
    let edges = [row.extent % BLOCK_WIDTH * rows.extent, rows.extent % height * row.extent];
    let edge_cost: usize = edges.iter().map(|&elements| if elements == 0 { 0 } else { elements + EDGE_COST }).sum();
    let (elements, backend) = (row.extent * rows.extent, Machine::backend());
    let turns_faster = || sizes[0] == 2 && elements > MOST_NARROWED && backend.stores_whole_lines();
    (is_crossed && edge_cost <= elements / EDGE_SHARE && backend.has_wide_closures() && !turns_faster())
        .then_some(height)
}

/// Tiles whose sweeps stay cached, and whether those go down the matrix. All but the last tiles are whole blocks.
fn sweeps(job: &MatrixJob, sizes: &[usize; OPERANDS], height: usize, is_far: bool) -> Option<(Tiling, bool)> {
    let Panel { row, rows, .. } = job.panel;
    let [along, down] = [row, rows].map(|each| longest_sweep(each.extent, &each.strides[..job.access.len()], is_far));
    // A result's lines that collide must be finished at once, which the sweeps of one matrix may not do. With many stores
    // under way, its runs must also be long enough to spread those over several sets.
    let has_short_runs = || {
        let shortest = if Machine::detect().has_deep_queues { LONG_RUN } else { LINE };
        along * sizes[0] < shortest || is_scattered([*row, *rows], *sizes, shortest)
    };
    let are_cut_short = along + down < SHORTEST_SWEEPS && along < row.extent && down < rows.extent;
    // Colliding columns of under a line would lose the rest of it before the next matrix.
    let wastes_lines = along < row.extent.min(2 * BLOCK_WIDTH) && is_scattered([*rows, *row], *sizes, LINE);
    if are_cut_short || wastes_lines || (down < 2 * BLOCK_WIDTH && has_short_runs()) {
        return None;
    }
    // In a large job, sweeps of equal length follow the operands with more bytes.
    let prefers_rows = || is_far && Crossing::of([*row, *rows], *sizes).is_some_and(Crossing::follows_rows);
    let goes_down = down > along || (down == along && !prefers_rows());
    let [width, length] = if goes_down { [SPAN, down] } else { [along, SPAN] };
    let pieces = [Pieces::new(row.extent, width, BLOCK_WIDTH, None), Pieces::new(rows.extent, length, height, None)];
    Some((Tiling::new(Kind::Broad, pieces, !goes_down), goes_down))
}

/// The most elements in a sweep along a side of this `extent`, which crosses runs that are these `pitches` apart.
#[inline(always)]
fn longest_sweep(extent: usize, pitches: &[isize], is_far: bool) -> usize {
    // Runs that come back to a set may take half of its ways.
    let ways = usize::from(WAYS / 2);
    let mut longest = if is_far { FAR_SWEEP } else { NEAR_SWEEP };
    for &pitch in pitches {
        // A small job would notice a long search. Most pitches pass the quick test, and a short side minds only short periods.
        if pitch.unsigned_abs() > LINE
            && (is_far || !is_spread(pitch, 2))
            && let Some(period) = period(pitch, (extent.min(NEAR_SWEEP) / ways).max(ways))
        {
            longest = longest.min((period * ways).next_multiple_of(BLOCK_WIDTH));
        }
    }
    longest
}
