//! Prefetching the next tile of a streamed matrix.
//!
//! For each row that a closure streams, it prefetches one *run* of each source, with as many elements. That covers all of
//! a tile like its own, but for the first line of each run, which the tile before it has. Edges need more.

use core::ops::Range;

use super::batch::{Ahead, OPERANDS};
use super::matrices::MatrixJob;
use super::stage::Sides;
use super::tiling::{Kind, Tiling};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::prefetch::prefetch;
use crate::walk::Panel;

/// A tile: where it starts in the operands, its first column, and its sides.
#[derive(Clone, Copy)]
pub struct Place {
    pub offsets: [isize; OPERANDS],
    pub column: usize,
    pub sides: Sides,
}

/// How each operand's part of a tile is cut into runs.
pub struct Runs<'a> {
    job: &'a MatrixJob<'a>,
    sizes: [usize; OPERANDS],
    /// Bytes from one run to the next.
    pub pitches: [isize; OPERANDS],
    /// Whether each is a column of the tile. Otherwise there is one for each row.
    are_columns: [bool; OPERANDS],
}

impl<'a> Runs<'a> {
    pub fn of(job: &'a MatrixJob, tiling: &Tiling, sizes: [usize; OPERANDS]) -> Self {
        let (Panel { row, rows, .. }, [width, height]) = (job.panel, tiling.pieces.map(|pieces| pieces.usual as isize));
        let runs: [_; OPERANDS] = core::array::from_fn(|k| {
            let (along, size) = (row.strides[k], sizes[k] as isize);
            let columns_adjoin = tiling.pieces[1].is_one() && along.abs() / 2 <= size * height;
            match (tiling.kind, along != size && along != 0) {
                (Kind::ShortRows, false) => (rows.strides[k].wrapping_mul(height) / width, false),
                (_, false) => (rows.strides[k], false),
                // Together the columns are one run, which is cut into as many as the tile has rows.
                (Kind::Broad | Kind::FewRows, true) if columns_adjoin => (along * width / height, false),
                (_, true) => (along, true),
            }
        });
        Self { job, sizes, pitches: runs.map(|run| run.0), are_columns: runs.map(|run| run.1) }
    }

    /// Where a run of operand `k` starts.
    #[inline(always)]
    fn start(&self, k: usize, tile: &Place, run: usize) -> *mut u8 {
        let corner = opaque(self.job.origins[k].wrapping_offset(tile.offsets[k]));
        corner.wrapping_offset(self.pitches[k].wrapping_mul(run as isize))
    }

    /// Makes a closure prefetch the tile's runs from this one on.
    #[inline(always)]
    pub fn aim(&self, ahead: &mut Ahead, tile: &Place, run: usize) {
        (1..OPERANDS).for_each(|k| ahead.start[k] = self.start(k, tile, run).wrapping_add(LINE - 1));
    }

    /// Whether the closure's prefetches for one tile leave nothing of the `next`.
    #[inline(always)]
    pub fn cover(&self, &Place { column, sides: [width, height], .. }: &Place, next: &Place) -> bool {
        let is_inside = next.column != 0 && next.column + width != self.job.panel.row.extent;
        let continues_columns = next.column == column && width == height;
        is_inside && next.sides == [width, height] && (continues_columns || !self.are_columns.contains(&true))
    }

    /// Fetches a share of what they leave: that which goes with one band of the tile's rows.
    pub fn fetch_rest(&self, tile: &Place, band: Range<usize>, next: &Place) {
        let [width, height] = tile.sides;
        let share = |count: usize| count * band.start / height..count * band.end / height;
        // The ends of a row are stored as usual, and a store that had to wait for its line would hold up all behind it.
        for end in
            [0, next.sides[0]].into_iter().filter(|end| [0, self.job.panel.row.extent].contains(&(next.column + end)))
        {
            share(next.sides[1]).for_each(|row| prefetch(self.start(0, next, row).wrapping_add(end * self.sizes[0])));
        }
        for k in (1..OPERANDS).filter(|&k| (1..=LINE).contains(&self.sizes[k])) {
            let ([count, len], is_first) = match (self.are_columns[k], next.sides) {
                (true, sides) => (sides, next.column != tile.column),
                (false, [width, height]) => ([height, width], next.column == 0),
            };
            for run in share(count) {
                let (start, done) = (self.start(k, next, run), if run < height { width.min(len) } else { 0 });
                if is_first {
                    prefetch(start);
                }
                let bytes = (done * self.sizes[k]..len * self.sizes[k]).step_by(LINE);
                bytes.for_each(|byte| prefetch(start.wrapping_add(byte + LINE - 1)));
            }
        }
    }
}
