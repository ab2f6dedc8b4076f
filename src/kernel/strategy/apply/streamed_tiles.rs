//! Running a closure on large matrices, some of whose sources are staged, and streaming the results.
//!
//! While the closure works on a tile, it prefetches the next, a run of each source for each row. A transposed source has a
//! run for each column instead, so a broad matrix goes in squares. A cut between two tiles falls anywhere in a cache line of
//! a row. That line belongs to the tile on the right, which therefore stages a *margin* of the left one again.

use super::batch::{Body, OPERANDS};
use super::lines::{Lines, can_stream};
use super::matrices::MatrixJob;
use super::next_tile::{Place, Runs};
use super::stages::Stages;
use super::tiling::{Kind, Tiling};
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::Panel;

const BUFFER_BYTES: usize = 64 << 10;

struct Streaming<'a, 'b> {
    job: &'a MatrixJob<'a>,
    tiling: &'a Tiling,
    sizes: [usize; OPERANDS],
    stages: Stages<'a>,
    lines: Lines<'a, 'b>,
    runs: Runs<'a>,
}

/// Returns false, with nothing done, if such tiles do not suit the job.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The first is only written, and has no gaps in its rows.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
pub unsafe fn try_run(job: &MatrixJob, body: &mut Body, kernel: StreamKernel, machine: Machine) -> bool {
    let (&MatrixJob { origins, access, panel, .. }, sizes) = (job, body.sizes);
    let tiling = can_stream(origins[0], sizes[0], machine).then(|| Tiling::streamed(panel, origins, sizes, &machine));
    let Some(Some(tiling)) = &tiling else { return false };
    let mut stages = Stages::new(origins, access);
    if stages.plan(panel, tiling, sizes).is_none_or(|bytes| bytes > BUFFER_BYTES) {
        return false;
    }
    let (workplace, joins) = (stages.workplace(panel), tiling.kind == Kind::ShortRows);
    if joins && !workplace.row.is_continued_by(&workplace.rows) {
        return false;
    }
    buffer!(room: BUFFER_BYTES);
    // SAFETY: the buffer has the planned bytes, and outlasts the stages.
    unsafe { stages.place(room) };
    // SAFETY: the first operand is only written, and can be streamed.
    let mut lines = unsafe { Lines::new(body, kernel, &[panel.row, panel.rows], workplace.row.strides, &machine) };
    lines.set_pitches(workplace.rows.strides);
    let runs = Runs::of(job, tiling, sizes);
    lines.ahead.pitches = runs.pitches;

    let mut streaming = Streaming { job, tiling, sizes, stages, lines, runs };
    // SAFETY: each tile of the planned tiling comes once, and the caller vouches for its elements.
    let mut run = |tile: &Place, next: &Place| unsafe {
        if joins { streaming.run_joined(tile, next) } else { streaming.run_in_bands(tile, next) }
    };
    let mut pending = None;
    job.for_each_tile(tiling, |offsets, [column, _], sides| {
        let next = Place { offsets, column, sides };
        pending.iter().for_each(|tile| run(tile, &next));
        pending = Some(next);
    });
    pending.iter().for_each(|last| run(last, last));
    true
}

impl Streaming<'_, '_> {
    /// # Safety
    ///
    /// The tile is one of the tiling's, and has not been run.
    #[inline(always)]
    unsafe fn run_in_bands(&mut self, tile @ &Place { offsets, column, sides: [width, height] }: &Place, next: &Place) {
        let Panel { row, rows, .. } = self.job.panel;
        let is_aligned = (self.result_at(offsets[0]).addr() | rows.strides[0] as usize).is_multiple_of(LINE);
        let margin = self.tiling.margin.filter(|_| column != 0 && !is_aligned).unwrap_or(0);
        let is_covered = self.runs.cover(tile, next);
        for (first, height) in self.tiling.bands(height).iter() {
            if !is_covered {
                self.runs.fetch_rest(tile, first..first + height, next);
            }
            self.runs.aim(&mut self.lines.ahead, next, first);
            let corner = row.advance(rows.advance(offsets, first), margin.wrapping_neg());
            // SAFETY: the stages were planned for a band and its margin, and hold only sources. Every tile is a line wide or
            // more, so the margin exists. It has what `resume` reaches back to, which is nothing if the rows are aligned.
            unsafe {
                self.stages.fill(corner, [margin + width, height], &mut self.lines.start);
                self.lines.skip(margin);
                if column == 0 {
                    self.lines.begin([width, height])
                } else {
                    self.lines.resume([width, height])
                }
                if column + width == row.extent {
                    self.lines.finish([width, height]);
                }
            }
        }
    }

    /// Short rows that adjoin make one long row. It is cut into a piece for each column, and so for each run of a
    /// transposed source.
    ///
    /// # Safety
    ///
    /// The tile is one of the tiling's, and has not been run. Its rows adjoin in each operand or its stage.
    #[inline(always)]
    unsafe fn run_joined(&mut self, &Place { offsets, sides: sides @ [pieces, length], .. }: &Place, next: &Place) {
        // The line that two tiles share is stored as usual, which would hold up all behind it if it had to be fetched.
        prefetch(self.result_at(self.job.panel.rows.advance(next.offsets, next.sides[1])[0]));
        self.lines.set_pitches(self.sizes.map(|size| (size * length) as isize));
        // SAFETY: the pieces make up the tile, and each is a line long or more.
        unsafe {
            self.stages.fill(offsets, sides, &mut self.lines.start);
            self.runs.aim(&mut self.lines.ahead, next, 0);
            self.lines.begin([length, 1]);
            self.lines.skip(length);
            self.runs.aim(&mut self.lines.ahead, next, 1);
            self.lines.resume([length, pieces - 1]);
            self.lines.finish([length * (pieces - 1), 1]);
        }
    }

    #[inline(always)]
    fn result_at(&self, offset: isize) -> *mut u8 {
        self.job.origins[0].wrapping_offset(offset)
    }
}
