//! Cutting a batch of matrices into tiles, and visiting them in order.

use core::mem::swap;
use core::ops::Range;

use super::runs::{Matrices, Run};
use super::window::Window;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::{Pointers, Side, walk};
use crate::kernel::simd::tile::{Kernel, Tile};

/// The numbers of rows in a whole tile.
#[derive(Clone, Copy)]
pub struct TileShape {
    pub src_rows: usize,
    pub dst_rows: usize,
}

/// A division into tiles. Those at the edges are smaller, but never too small for the kernel:
/// they overlap their neighbours instead.
pub struct Grid<'a> {
    pub matrices: &'a Matrices<'a>,
    pub kernel: Kernel,
    /// At least the kernel's rows, and at most `window::MAX_ROWS`.
    pub shape: TileShape,
    /// The side along whose rows one tile follows another.
    pub follow: Side,
    /// The side whose rows the kernel's inner loop runs along.
    pub sweep: Side,
    /// As in a [`Tile`].
    pub sweep_length: usize,
}

/// Where a tile lies: its matrix, and which of that matrix's rows it has.
struct TilePlace {
    matrix: Pointers,
    src_rows: Range<usize>,
    dst_rows: Range<usize>,
}

impl Grid<'_> {
    #[inline(never)] // Keeps the tables out of the frames of other routes.
    pub fn for_each(&self, visit: &mut dyn FnMut(&Tile)) {
        let tables = &mut Tables::new();
        self.for_each_place(&mut |place| visit(&tables.tile(self, &place)));
    }

    /// Calls `visit` with each tile and the one that will follow it. That takes twice the stack.
    pub fn for_each_with_next(&self, visit: &mut dyn FnMut(&Tile, Option<&Tile>)) {
        let (mut current, mut next, mut pending) = (&mut Tables::new(), &mut Tables::new(), None);
        self.for_each_place(&mut |place| {
            if let Some(previous) = &pending {
                visit(&current.tile(self, previous), Some(&next.tile(self, &place)));
                swap(&mut current, &mut next);
            }
            pending = Some(place);
        });
        if let Some(last) = &pending {
            visit(&current.tile(self, last), None);
        }
    }

    fn for_each_place(&self, visit: &mut dyn FnMut(TilePlace)) {
        let Matrices { at, src, dst, repeat, outer, .. } = self.matrices;
        walk(*at, outer, &mut |matrix| {
            let (shape, kernel) = (self.shape, self.kernel);
            let src_rows = Cuts::new(dst, src, matrix.dst, shape.src_rows, kernel.src_rows);
            let dst_rows = Cuts::new(src, dst, matrix.src, shape.dst_rows, kernel.dst_rows);
            let (fast, slow) = self.follow.first((dst_rows.count, src_rows.count));
            for slow in 0..slow {
                for fast in 0..fast {
                    let (i, j) = self.follow.first((fast, slow));
                    for step in 0..repeat.extent {
                        let matrix = matrix.along(repeat, step);
                        visit(TilePlace { matrix, src_rows: src_rows.piece(j), dst_rows: dst_rows.piece(i) });
                    }
                }
            }
        });
    }
}

/// The row tables of one tile.
pub struct Tables {
    src: Window,
    dst: Window,
}

impl Tables {
    #[cfg_attr(optimised, inline(always))]
    pub fn new() -> Self {
        Self { src: Window::new(), dst: Window::new() }
    }

    /// The first matrix as one tile, for a grid whose shape is that of a matrix.
    pub fn whole(&mut self, grid: &Grid) -> Tile<'_> {
        let place =
            TilePlace { matrix: grid.matrices.at, src_rows: 0..grid.shape.src_rows, dst_rows: 0..grid.shape.dst_rows };
        self.tile(grid, &place)
    }

    fn tile(&mut self, grid: &Grid, place: &TilePlace) -> Tile<'_> {
        let Matrices { size, src, dst, .. } = grid.matrices;
        let (src_base, src_rows, src_pitch) = self.src.rows(dst, &place.src_rows);
        let (dst_base, dst_rows, dst_pitch) = self.dst.rows(src, &place.dst_rows);
        Tile {
            at: place.matrix.offset(
                dst_base + place.src_rows.start as isize * dst.step,
                src_base + place.dst_rows.start as isize * src.step,
            ),
            size: *size,
            src_rows,
            dst_rows,
            src_pitch,
            dst_pitch,
            src_step: src.step,
            dst_step: dst.step,
            sweep: grid.sweep,
            sweep_length: grid.sweep_length,
            prefetches: false,
        }
    }
}

/// Whether the rows along `run` all start at the same place in a cache line. Tiles are then cut between those rows' lines.
pub fn rows_start_alike(run: &Run) -> bool {
    run.row_stride().unsigned_abs().is_multiple_of(LINE)
}

/// A division of one run into pieces.
struct Cuts {
    len: usize,
    piece: usize,
    min_piece: usize,
    /// How far every cut is moved back, to fall between two cache lines.
    shift: usize,
    count: usize,
}

impl Cuts {
    /// Cuts `run` into pieces of `piece` elements. On its side, the first row is at `start`, and
    /// the positions of `other` give the further rows.
    fn new(run: &Run, other: &Run, start: *const u8, piece: usize, min_piece: usize) -> Self {
        assert!(min_piece <= piece.min(run.len));
        let step = run.step.unsigned_abs();
        // Aligning costs one more piece, so a run that is not cut anyway stays whole.
        let shift = if rows_start_alike(other) && step.is_power_of_two() && run.len > piece {
            (start.addr() % LINE / step) % piece
        } else {
            0
        };
        Self { len: run.len, piece, min_piece, shift, count: (run.len + shift).div_ceil(piece) }
    }

    fn piece(&self, index: usize) -> Range<usize> {
        let start = (index * self.piece).saturating_sub(self.shift);
        let end = ((index + 1) * self.piece - self.shift).min(self.len);
        let start = start.min(self.len - self.min_piece);
        start..end.max(start + self.min_piece)
    }
}
