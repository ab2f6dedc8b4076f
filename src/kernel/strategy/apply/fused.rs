//! Running a closure on matrices with transposed sources, in one pass and without a buffer.
//!
//! The closure's own loop transposes a block of each such source in registers, so the job moves as a copy does. That loop
//! *sweeps* a line of blocks, down the matrix or along it. A sweep uses only a part of a cache line in each run of memory that it
//! crosses, so it must be short enough for the next sweep to find those lines again.

use super::batch::{Batch, Body, OPERANDS, Stepping, addresses, block_height};
use super::matrices::MatrixJob;
use super::pieces::Pieces;
use super::shapes::{Crossing, is_scattered};
use super::tiling::{Kind, Tiling};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, WAYS, is_spread, period};
use crate::kernel::simd::transpose::BLOCK_WIDTH;
use crate::kernel::simd::vector::LANE;
use crate::walk::{Access, Loop, Panel};

/// The elements in a sweep, if nothing collides. In a job so large that L3 may lose it, a processor prefetches only long ones.
const NEAR_SWEEP: usize = 128;
const FAR_SWEEP: usize = 512;

/// Sweeps lie side by side for so many elements, before the first of them is continued.
const SPAN: usize = 128;

/// If the longest sweeps in the two directions add up to fewer elements, the rows collide too much to do without a buffer.
const SHORTEST_SWEEPS: usize = 48;

/// The elements outside whole blocks take a scalar loop. They may be one in so many, with each edge counted as a few more.
const EDGE_SHARE: usize = 6;
const EDGE_COST: usize = 16;

/// Returns false, with nothing done, if blocks do not suit the job.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says.
pub unsafe fn try_run(job: &MatrixJob, body: &mut Body) -> bool {
    let (&Panel { row, rows, .. }, height) = (job.panel, block_height(&body.sizes));
    if !has_blocks(job, &body.sizes, height) {
        return false;
    }
    let Some((tiling, goes_down)) = sweeps(job, body.sizes, height) else { return false };
    job.for_each_tile(&tiling, |offsets, _, [w, h]| {
        let mut visit = |offsets, row, rows, stepping| {
            (body.visit)(&Batch { start: addresses(job.origins, offsets), row, rows, stepping });
        };
        let (wide, high) = (w - w % BLOCK_WIDTH, h - h % height);
        let along = Loop { extent: wide / BLOCK_WIDTH, ..row.scaled([BLOCK_WIDTH; OPERANDS]) };
        let down = Loop { extent: high / height, ..rows.scaled([height; OPERANDS]) };
        let (sweep, across) = if goes_down { (down, along) } else { (along, down) };
        visit(offsets, sweep, across, Stepping::Blocks(job.panel));
        if wide != w {
            visit(
                row.advance(offsets, wide),
                Loop { extent: high, ..rows },
                Loop { extent: w - wide, ..row },
                Stepping::Edge,
            );
        }
        if high != h {
            visit(
                rows.advance(offsets, high),
                Loop { extent: w, ..row },
                Loop { extent: h - high, ..rows },
                Stepping::Edge,
            );
        }
    });
    true
}

/// Whether the closure has a loop for blocks of this `height`, and they cover most of each matrix.
fn has_blocks(job: &MatrixJob, sizes: &[usize; OPERANDS], height: usize) -> bool {
    let &MatrixJob { access, panel: Panel { row, rows, .. }, .. } = job;
    if height == 0 || access[0] == Access::Pinned || access[1..].iter().any(|&source| source != Access::Read) {
        return false;
    }
    let mut transposed =
        (0..OPERANDS).filter(|&k| row.strides[k] != 0 && row.strides[k] != sizes[k] as isize).peekable();
    let fills_lanes = |k: usize| k != 0 && sizes[k] * height == LANE && rows.strides[k] == sizes[k] as isize;
    let edges = [row.extent % BLOCK_WIDTH * rows.extent, rows.extent % height * row.extent];
    let edge_cost: usize = edges.iter().map(|&elements| if elements == 0 { 0 } else { elements + EDGE_COST }).sum();
    transposed.peek().is_some()
        && transposed.all(fills_lanes)
        && edge_cost <= row.extent * rows.extent / EDGE_SHARE
        && Machine::backend().transposes_in_closures()
}

/// Tiles whose sweeps stay cached, and whether those go down the matrix. All but the last tiles are whole blocks.
fn sweeps(job: &MatrixJob, sizes: [usize; OPERANDS], height: usize) -> Option<(Tiling, bool)> {
    let &Panel { row, rows, .. } = job.panel;
    let is_far = job.bytes(sizes) >= Machine::detect().far_transposed_bytes;
    let most = if is_far { FAR_SWEEP } else { NEAR_SWEEP };
    // Runs that come back to a set may take half of its ways.
    let ways = usize::from(WAYS / 2);
    let longest = |each: Loop<OPERANDS>| {
        // A small job would notice a long search. Most pitches pass the quick test, and a short side minds only short periods.
        let suspects = each.strides.iter().filter(|&&pitch| pitch != 0 && (is_far || !is_spread(pitch, 2)));
        let longest_period = (each.extent.min(NEAR_SWEEP) / ways).max(ways);
        let periods = suspects.filter_map(|&pitch| period(pitch, longest_period));
        periods.map(|period| (period * ways).next_multiple_of(BLOCK_WIDTH)).fold(most, usize::min)
    };
    let (along, down) = (longest(row), longest(rows));
    // A result's lines that collide must be finished at once, which the sweeps of one matrix may not do.
    if along + down < SHORTEST_SWEEPS || (down < 2 * BLOCK_WIDTH && is_scattered([row, rows], sizes, LINE)) {
        return None;
    }
    // In a large job, sweeps of equal length follow the operands with more bytes.
    let prefers_rows = || is_far && Crossing::of([row, rows], sizes).is_some_and(Crossing::follows_rows);
    let goes_down = down > along || (down == along && !prefers_rows());
    let [width, length] = if goes_down { [SPAN, down] } else { [along, SPAN] };
    let pieces = [Pieces::new(row.extent, width, BLOCK_WIDTH, None), Pieces::new(rows.extent, length, height, None)];
    Some((Tiling::new(Kind::Broad, pieces, !goes_down), goes_down))
}
