//! Choosing a tile, and how it travels, to suit the caches.
//!
//! The sizes here were tuned by measurement. Halving or doubling any one changes little.

use super::collisions::{
    both_sides_collide, has_colliding_loop, long_sweep, rows_collide, short_sweep, suit_short_sweeps,
};
use super::grid::{Grid, Tables, TileShape, rows_start_alike};
use super::runs::Matrices;
use super::window::MAX_ROWS;
use super::{staged, streamed};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, PAGE, share_a_set};
use crate::kernel::simd::dim::{Dim, Side, walk};
use crate::kernel::simd::prefetch::{CAN_PREFETCH, prefetch_run};
use crate::kernel::simd::tile::Kernel;

/// How large to make a tile.
#[derive(Clone, Copy)]
struct Budget {
    bytes: usize,
    /// Bytes to write to each destination row; more if there are too few rows to fill the tile.
    row_bytes: usize,
}

/// A tile that goes straight to the destination. Its kernel works through it in shorter stretches.
const DIRECT: Budget = Budget { bytes: 256 << 10, row_bytes: 512 };

/// A staged tile, or a slice of a streamed one, fits a first-level cache. A destination with shorter rows is not worth
/// streaming, since the lines at their ends cannot be streamed.
const STAGED: Budget = Budget { bytes: 32 << 10, row_bytes: 512 };

/// Elements larger than this fill their lines within a few stores, before a collision can evict them.
const WIDE_ELEMENT: usize = 16;

/// Matrices up to this size are copied in batches, a block of each in turn.
const SMALL_MATRIX_BYTES: usize = 768;
/// The most that one such batch holds.
const BATCH_BYTES: usize = 4 << 10;
/// The same from main memory, where each is prefetched.
const FAR_BATCH_BYTES: usize = 1 << 10;

/// Matrices up to this size do not repay setting up a stream. A processor does not foresee the order within them, so
/// those that adjoin in main memory are prefetched a page ahead.
const PREFETCHED_MATRIX_BYTES: usize = 2 << 10;

/// How tiles travel to the destination.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// Directly, and each matrix is a single tile.
    Whole,
    Direct,
    /// Through a buffer, because the destination's rows would evict one another.
    Staged,
    /// Through a buffer, then past the caches.
    Streamed,
}

impl Route {
    pub fn choose(matrices: &Matrices, machine: Machine) -> Self {
        let Matrices { size, src, dst, .. } = *matrices;
        let row_bytes = dst.len * size;
        let can_stage = matrices.is_dense() && row_bytes >= 2 * LINE;
        let long_writes = row_bytes >= STAGED.row_bytes || matrices.dst_rows_adjoin();
        let far_bytes = machine.far_bytes_in_rows(src.len, src.row_stride(), 1);
        let far = matrices.bytes()
            >= match size {
                1..=4 | 8 | WIDE_ELEMENT => far_bytes,
                // These move one by one. That hides most of what streaming costs, and none of a wait for main memory.
                ..WIDE_ELEMENT => far_bytes / 2,
                _ => machine.far_bytes,
            };
        let near = src.len * row_bytes <= machine.near_bytes;
        // Wide elements from a few rows into one run: the processor prefetches that as it does `memcpy`.
        let in_order = size > WIDE_ELEMENT && dst.len <= 8 && matrices.dst_rows_adjoin();
        let is_small = src.len * row_bytes <= PREFETCHED_MATRIX_BYTES;
        if can_stage && far && long_writes && !in_order && !is_small && machine.backend.stream_kernel().is_some() {
            Self::Streamed
        } else if near && src.len.max(dst.len) <= MAX_ROWS {
            Self::Whole
        } else if can_stage && !near && size <= WIDE_ELEMENT && rows_collide(&src) && !suit_short_sweeps(matrices) {
            Self::Staged
        } else {
            Self::Direct
        }
    }
}

/// # Safety
///
/// The copy is valid, and `kernel` was chosen for it.
pub unsafe fn copy(matrices: &Matrices, kernel: Kernel, machine: Machine) {
    let (route, kernel) = with_collision_kernel(matrices, Route::choose(matrices, machine), kernel, machine);
    match route {
        // SAFETY: the copy is valid, either kernel fits it, and `Whole` is chosen only up to `MAX_ROWS` a side.
        Route::Whole => unsafe { copy_whole(matrices, kernel, machine) },
        Route::Direct => {
            let shape = tile_shape(matrices, kernel, DIRECT);
            // A short sweep along the source finishes a line of 8-byte elements within two blocks.
            let finishes_lines = matrices.size == 8 && short_sweep(&matrices.src).is_some();
            let mut grid =
                if finishes_lines { grid(matrices, kernel, shape) } else { direct_grid(matrices, kernel, shape) };
            if matrices.bytes() >= machine.far_bytes {
                // From main memory, a destination line left half written is fetched twice, and the
                // processor prefetches only long reads.
                (grid.follow, grid.sweep_length) = (Side::Dst, MAX_ROWS);
            }
            let crossed = grid.sweep.first((&matrices.src, &matrices.dst)).0;
            grid.sweep_length = short_sweep(crossed).unwrap_or(grid.sweep_length);
            // SAFETY: the grid's tiles are parts of the copy, and large enough for the kernel.
            grid.for_each(&mut |tile| unsafe { (kernel.copy)(tile) });
        }
        Route::Staged => {
            let mut shape = tile_shape(matrices, kernel, STAGED);
            shape.dst_rows = shape.dst_rows.min(staged::capacity(shape.src_rows * matrices.size));
            let grid = grid(matrices, kernel, shape);
            // SAFETY: the copy is valid, either kernel fits it, and this route is chosen only for gapless rows.
            unsafe { staged::copy(&grid, machine.backend) };
        }
        Route::Streamed => {
            let (grid, slice_rows) = streamed_grid(matrices, kernel, machine);
            let stream = machine.backend.stream_kernel().expect("the route was chosen for it");
            // SAFETY: the copy is valid, either kernel fits it, and this route is chosen only for gapless rows.
            unsafe { streamed::copy(&grid, slice_rows, stream) };
        }
    }
}

/// Takes the back end's kernel for colliding rows instead, if these matrices have such rows and it fits them.
fn with_collision_kernel(matrices: &Matrices, route: Route, usual: Kernel, machine: Machine) -> (Route, Kernel) {
    let Matrices { size, src, dst, .. } = matrices;
    let fits = |kernel: &Kernel| machine.has_stack_to_spare && matrices.is_dense() && kernel.fits(dst.len, src.len);
    let careful = machine.backend.collision_kernel(*size, src.len.min(dst.len), dst.row_stride());
    let Some(careful) = careful.filter(fits) else { return (route, usual) };
    // It has a buffer of its own, and so needs no staging. But it writes short elements to a row in short runs. With
    // deep queues, that is slower than staging if the rows are long, and all share a set.
    let needs_long_runs =
        machine.has_deep_queues && *size <= 2 && share_a_set(src.row_stride()) && dst.len * size >= PAGE / 2;
    let suits = match route {
        Route::Staged if !needs_long_runs => return (Route::Direct, careful),
        Route::Direct if both_sides_collide(matrices) => true,
        // Only bytes have so many rows in a block that the collisions of one side count.
        Route::Whole | Route::Direct => *size == 1 && (rows_collide(dst) || rows_collide(src)),
        Route::Staged | Route::Streamed => *size == 1 && rows_collide(dst),
    };
    (route, if suits { careful } else { usual })
}

/// # Safety
///
/// The copy is valid, `kernel` was chosen for it, and neither side has more than `MAX_ROWS` rows.
#[inline(never)] // Keeps its tables out of the other routes' frames.
unsafe fn copy_whole(matrices: &Matrices, kernel: Kernel, machine: Machine) {
    let shape = TileShape { src_rows: matrices.dst.len, dst_rows: matrices.src.len };
    let mut tables = Tables::new();
    let mut tile = tables.whole(&direct_grid(matrices, kernel, shape));
    let (batch, outer) = match matrices.outer {
        [first, rest @ ..] if matrices.repeat.extent == 1 => (*first, rest),
        outer => (matrices.repeat, outer),
    };
    let matrix_bytes = shape.src_rows * shape.dst_rows * matrices.size;
    let copy_batch = kernel.copy_batch.filter(|_| matrix_bytes <= SMALL_MATRIX_BYTES && batch.extent > 1);
    let adjoin = [batch.src, batch.dst] == [matrix_bytes as isize; 2];
    let is_far = matrices.bytes() >= machine.far_bytes;
    let prefetches = CAN_PREFETCH && is_far && adjoin && matrix_bytes <= PREFETCHED_MATRIX_BYTES;
    let batch_bytes = if prefetches { FAR_BATCH_BYTES } else { BATCH_BYTES };
    let together = if copy_batch.is_some() { batch_bytes / matrix_bytes } else { 1 };
    walk(tile.at, outer, &mut |at| {
        for step in (0..batch.extent).step_by(together) {
            tile.at = at.along(&batch, step);
            if prefetches {
                prefetch_run(tile.at.src.wrapping_add(PAGE), together * matrix_bytes);
                prefetch_run(tile.at.dst.wrapping_add(PAGE), together * matrix_bytes);
            }
            // SAFETY: the tile is one of the matrices, and so are the further ones of a batch.
            unsafe {
                match copy_batch {
                    Some(copy) => copy(&tile, Dim { extent: together.min(batch.extent - step), ..batch }),
                    None => (kernel.copy)(&tile),
                }
            }
        }
    });
}

fn tile_shape(matrices: &Matrices, kernel: Kernel, budget: Budget) -> TileShape {
    let Matrices { size, src, dst, .. } = *matrices;
    let row_bytes = budget.row_bytes.max(budget.bytes / src.len);
    let src_rows = piece(dst.len, row_bytes.div_ceil(size), kernel.src_rows);
    let dst_rows = piece(src.len, budget.bytes / (src_rows * size), kernel.dst_rows);
    TileShape { src_rows, dst_rows }
}

/// How many of `len` rows a tile takes: about `wanted`, in whole blocks, or all if that would leave only a few over.
fn piece(len: usize, wanted: usize, block: usize) -> usize {
    let wanted = wanted.clamp(block, MAX_ROWS);
    if len <= (wanted + wanted / 2).min(MAX_ROWS) { len } else { wanted - wanted % block }
}

fn grid<'a>(matrices: &'a Matrices, kernel: Kernel, shape: TileShape) -> Grid<'a> {
    // Sweeping the source reads each of its lines once, and finishes few destination lines at a
    // time. Wide elements finish theirs anyway, and very short rows make for a poor inner loop.
    let short_src_rows = shape.dst_rows * matrices.size < LINE && shape.src_rows > shape.dst_rows;
    let sweep = if short_src_rows || matrices.size > WIDE_ELEMENT { Side::Dst } else { Side::Src };
    Grid { matrices, kernel, shape, follow: Side::Src, sweep, sweep_length: long_sweep(matrices.size) }
}

/// The grid for a kernel that writes straight to the destination. Where only that side's rows collide, it sweeps
/// along them, and so finishes each line before it is evicted.
fn direct_grid<'a>(matrices: &'a Matrices, kernel: Kernel, shape: TileShape) -> Grid<'a> {
    let grid = grid(matrices, kernel, shape);
    if has_colliding_loop(&matrices.src) && !rows_collide(&matrices.dst) {
        Grid { sweep: Side::Dst, ..grid }
    } else {
        grid
    }
}

/// The grid for a streamed copy, and the destination rows in each slice of a tile.
fn streamed_grid<'a>(matrices: &'a Matrices, kernel: Kernel, machine: Machine) -> (Grid<'a>, usize) {
    let Matrices { size, src, dst, .. } = *matrices;
    let collides = has_colliding_loop(&dst);
    // A tile of short elements has hundreds of source rows, which a processor reads best by going on along the same ones.
    // That leaves the destination's rows unfinished, so they must be cut on lines. With deep queues, it gains only for
    // bytes in rows that share a set.
    let gains =
        if machine.has_deep_queues { size == 1 && share_a_set(dst.row_stride()) } else { matches!(size, 1 | 2 | 4) };
    let follows_source = gains && rows_start_alike(&src);
    let are_far_apart = collides && dst.row_stride().unsigned_abs().is_multiple_of(4 * PAGE);
    let has_half_the_rows = !machine.has_deep_queues && are_far_apart && size <= 2;
    let row_bytes = STAGED.row_bytes >> u32::from(has_half_the_rows);
    let src_rows = tile_shape(matrices, kernel, Budget { row_bytes, ..STAGED }).src_rows;
    let src_rows = src_rows.min(streamed::longest_row(kernel.dst_rows) / size);
    let shape = TileShape { src_rows, dst_rows: src.len.min(streamed::TILE_ROWS) };
    let fitting = STAGED.bytes / (src_rows * size);
    // A slice takes half the budget, or all of it if its pieces of the source's rows would be slow to fetch. Without deep
    // queues, pieces of two lines take up to twice as long as those of one or four.
    let half = 1 << (fitting / 2).max(1).ilog2();
    let are_pieces_slow = match (half * size).div_ceil(LINE) {
        _ if machine.has_deep_queues => collides,
        // The shortest elements have so many source rows that, if those share a set, even two lines beat one.
        1 => size <= 2 && share_a_set(dst.row_stride()),
        lines => lines == 2,
    };
    let slice_rows = match half << u32::from(are_pieces_slow) {
        _ if shape.dst_rows <= fitting => shape.dst_rows,
        rows => rows.max(LINE / size),
    };
    let follow = if follows_source { Side::Src } else { Side::Dst };
    (Grid { follow, ..grid(matrices, kernel, shape) }, slice_rows)
}
