//! The general strategy: choosing a tile, and how it travels, to suit the caches.
//!
//! The sizes here were tuned by measurement. Halving or doubling any one changes little.

use super::axes::walk;
use super::grid::{Grid, Shape, Tables};
use super::machine::{LINE, Machine};
use super::runs::{Matrices, Run};
use super::staged;
use super::tile::{Kernel, Side};
use super::window::MAX_ROWS;

/// Bytes in a tile: about a first-level cache.
const TILE_BYTES: usize = 32 << 10;

/// Bytes that a direct tile writes to each destination row.
const DIRECT_ROW_BYTES: usize = 256;

/// Bytes that a staged tile writes to each destination row. Shorter rows are not worth streaming,
/// since the lines at their ends cannot be streamed.
const STAGED_ROW_BYTES: usize = 512;

/// Elements this large fill their lines within a few stores, before a collision can evict them.
const WIDE_ELEMENT: usize = 16;

/// # Safety
///
/// The copy is valid, `kernel` was chosen for it, and the processor is as `machine` says.
pub(super) unsafe fn copy(matrices: &Matrices, kernel: Kernel, machine: Machine) {
    let Matrices { size, src, dst, .. } = *matrices;
    let row_bytes = dst.len * size;
    let far = matrices.bytes() >= machine.far_bytes;
    let near = src.len * row_bytes <= machine.near_bytes;
    let can_stage = matrices.is_dense() && row_bytes >= 2 * LINE;
    let long_writes = row_bytes >= STAGED_ROW_BYTES || matrices.dst_rows_adjoin();
    let stream = can_stage && far && long_writes && machine.simd.is_some();

    // SAFETY: every grid covers the caller's copy with tiles that the kernel takes, and only rows
    // without gaps are staged.
    unsafe {
        if stream || (can_stage && !near && size < WIDE_ELEMENT && rows_collide(&src)) {
            let mut shape = tile_shape(matrices, kernel, STAGED_ROW_BYTES);
            shape.dst_rows = shape.dst_rows.min(staged::capacity(shape.src_rows * size));
            staged::copy(
                &grid(matrices, kernel, shape, Side::Src),
                machine.simd,
                stream,
            );
        } else if near && src.len.max(dst.len) <= MAX_ROWS {
            copy_whole_matrices(matrices, kernel);
        } else {
            // Far from the caches, finishing each destination line while it is loaded matters most.
            let follow = if far { Side::Dst } else { Side::Src };
            let shape = tile_shape(matrices, kernel, DIRECT_ROW_BYTES);
            grid(matrices, kernel, shape, follow).for_each(&mut |tile, _| (kernel.copy)(tile));
        }
    }
}

/// # Safety
///
/// As for [`copy`], and a matrix has at most `MAX_ROWS` rows on each side.
unsafe fn copy_whole_matrices(matrices: &Matrices, kernel: Kernel) {
    let shape = Shape {
        src_rows: matrices.dst.len,
        dst_rows: matrices.src.len,
    };
    let mut tables = Tables::new();
    let mut tile = tables.whole(&grid(matrices, kernel, shape, Side::Src));
    walk(tile.at, matrices.outer, &mut |at| {
        for step in 0..matrices.repeat.extent {
            tile.at = at.along(&matrices.repeat, step);
            // SAFETY: the tile is one of the matrices.
            unsafe { (kernel.copy)(&tile) };
        }
    });
}

/// A tile of about `TILE_BYTES`, with destination rows of about `row_bytes`, or longer ones if
/// there are too few of them to fill it.
fn tile_shape(matrices: &Matrices, kernel: Kernel, row_bytes: usize) -> Shape {
    let Matrices { size, src, dst, .. } = *matrices;
    let row_bytes = row_bytes.max(TILE_BYTES / src.len);
    let src_rows = piece(dst.len, row_bytes.div_ceil(size), kernel.src_rows);
    let dst_rows = piece(src.len, TILE_BYTES / (src_rows * size), kernel.dst_rows);
    Shape { src_rows, dst_rows }
}

/// About `wanted` of `len` rows, in whole blocks; or all of them, rather than leave a sliver.
fn piece(len: usize, wanted: usize, block: usize) -> usize {
    let wanted = wanted.clamp(block, MAX_ROWS);
    if len <= (wanted + wanted / 2).min(MAX_ROWS) {
        len
    } else {
        wanted - wanted % block
    }
}

fn grid<'a>(matrices: &'a Matrices, kernel: Kernel, shape: Shape, follow: Side) -> Grid<'a> {
    // Sweeping the source reads each of its lines once, and finishes few destination lines at a
    // time. Wide elements finish theirs anyway, and very short rows make for a poor inner loop.
    let short_src_rows = shape.dst_rows * matrices.size < LINE && shape.src_rows > shape.dst_rows;
    let sweep = if short_src_rows || matrices.size > WIDE_ELEMENT {
        Side::Dst
    } else {
        Side::Src
    };
    Grid {
        matrices,
        kernel,
        shape,
        follow,
        sweep,
    }
}

/// Whether the rows that `run` places would evict one another from a first-level cache. That
/// happens when their stride is at or near a multiple of a large power of two.
fn rows_collide(run: &Run) -> bool {
    const SETS: usize = 64;
    const WAYS: u8 = 8;
    let mut lines_in_set = [0; SETS];
    let mut previous = None;
    (0..run.len.min(SETS)).any(|position| {
        let line = run.locate(position).0 as usize / LINE;
        if previous.replace(line) != Some(line) {
            lines_in_set[line % SETS] += 1;
        }
        lines_in_set[line % SETS] > WAYS
    })
}
