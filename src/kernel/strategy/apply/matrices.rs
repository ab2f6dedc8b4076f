//! Running a closure on matrices, with some operands staged in a buffer a tile at a time.
//!
//! Where those are stored transposed or have a short side, the tiles are small. Reading the sources and writing the
//! result then take turns so quickly that the processor overlaps them. That pays only if a tile needs next to no
//! set-up, so all is planned once. A lone matrix that is small, or that no tiles suit, is left to [`near`].

use arrayvec::ArrayVec;

use super::batch::{Batch, Body, OPERANDS};
use super::near;
use super::rows::RowPlan;
use super::slices::visit_prefetched;
use super::stage::Sides;
use super::stages::{BUFFER_BYTES, Stages, with_room};
use super::tiling::{Kind, Supply, Tiling};
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::walk::{Access, Loop, Nest, Panel, offsets_at, volume};

/// A job of more loops goes in blocks. Room for them all would take a small job longer to copy than to run.
const SPLIT_LOOPS: usize = 8;

/// What prefetches the sources of a large job.
#[derive(Clone, Copy, PartialEq)]
enum Prefetcher {
    /// Each copy to a stage does, for the tile below.
    Stages,
    /// Each slice that the closure gets does, further along its rows.
    Closure,
}

/// The panel at each step of `outer`. Their offsets count bytes from `origins`, and visit no coordinate twice.
pub struct MatrixJob<'a> {
    pub origins: &'a [*mut u8; OPERANDS],
    pub access: &'a [Access],
    pub panel: &'a Panel<OPERANDS>,
    pub outer: &'a [Loop<OPERANDS>],
}

/// The matrices that two of a nest's loops make: the first, and the one that is contiguous in a transposed operand.
/// Where nothing is transposed, they are the two that the plan joins into a row.
pub struct Split<'a> {
    origins: [*mut u8; OPERANDS],
    access: &'a [Access],
    panel: Panel<OPERANDS>,
    outer: ArrayVec<Loop<OPERANDS>, SPLIT_LOOPS>,
    pub is_transposed: bool,
}

impl<'a> Split<'a> {
    /// `None` if there are no such loops or too many others, or an operand is swizzled.
    pub fn of(
        nest: &Nest<OPERANDS>,
        plan: RowPlan,
        memories: &[Memory; OPERANDS],
        access: &'a [Access],
    ) -> Option<Self> {
        if memories.iter().any(|memory| memory.swizzle.is_some()) {
            return None;
        }
        let runs_along =
            |k: usize| nest.loops.iter().position(|each| each.strides[k].unsigned_abs() == memories[k].size);
        let transposed = (0..OPERANDS).find(|&k| plan.staged[k] && nest.loops[0].strides[k] != 0);
        let crossing = transposed.and_then(|k| Some((runs_along(k)?, k))).filter(|&(across, _)| across != 0);
        let joined = (plan.loops == 2 && plan.staged.contains(&true)).then_some((1, 0));
        let (across, lead) = crossing.or(joined)?;
        let mut outer = ArrayVec::try_from(&nest.loops[..]).ok()?;
        let mut panel = Panel { start: nest.start, rows: outer.remove(across), row: outer.remove(0) };
        panel.rows.run_forwards(lead, &mut panel.start);
        Some(Self {
            origins: memories.map(|memory| memory.origin),
            access,
            panel,
            outer,
            is_transposed: crossing.is_some(),
        })
    }

    pub fn job(&self) -> MatrixJob<'_> {
        MatrixJob { origins: &self.origins, access: self.access, panel: &self.panel, outer: &self.outer }
    }
}

impl MatrixJob<'_> {
    /// Returns false, with nothing done, if small tiles do not suit the job, and it is not a single matrix whose
    /// sources alone need staging and fit the buffer.
    ///
    /// # Safety
    ///
    /// That of `apply`: each operand may be used as `access` says.
    #[inline(always)]
    pub unsafe fn try_run(&self, body: &mut Body) -> bool {
        let Self { origins, access, panel, outer } = *self;
        // SAFETY: the caller vouches for the job. Without outer loops, the panel is all of it.
        let in_strips = |body: &mut Body| outer.is_empty() && unsafe { near::try_run(origins, panel, access, body) };
        let prefers_strips = near::beats_tiles(panel, &body.sizes);
        // SAFETY: the caller vouches for the job.
        (prefers_strips && in_strips(body))
            || unsafe { self.try_small_tiles(body) }
            || (!prefers_strips && in_strips(body))
    }

    /// # Safety
    ///
    /// That of [`try_run`](Self::try_run).
    pub unsafe fn try_small_tiles(&self, body: &mut Body) -> bool {
        let (panel, origins, sizes) = (self.panel, self.origins, body.sizes);
        let (machine, bytes) = (Machine::detect(), self.bytes(sizes));
        let mut runs = |tiling: Option<Tiling>, prefetcher: Option<Prefetcher>| {
            // SAFETY: the caller vouches for the job, and each tiling is the panel's.
            tiling.is_some_and(|tiling| unsafe { self.try_tiles(body, &tiling, prefetcher) })
        };
        let supply = match CAN_PREFETCH && self.interleaves(sizes) && bytes >= machine.contended_bytes() {
            false => Supply::Caches,
            true if machine.has_deep_queues => Supply::Prefetches,
            true => Supply::Memory,
        };
        let reads_ahead = supply == Supply::Prefetches;
        let is_far = CAN_PREFETCH && bytes >= machine.far_transposed_bytes;
        runs(Tiling::narrow(panel, origins, sizes, supply), reads_ahead.then_some(Prefetcher::Closure))
            || runs(
                Tiling::broad(panel, origins, sizes, self.access[0], &machine, is_far),
                is_far.then_some(Prefetcher::Stages),
            )
    }

    /// Whether a few long rows are interleaved, so that the closure does all the reading. To prefetch for it costs more than
    /// it does a tile's copy if the lines were cached after all, so that takes a larger job.
    fn interleaves(&self, sizes: [usize; OPERANDS]) -> bool {
        let Panel { row, rows, .. } = self.panel;
        row.extent > rows.extent && row.strides[0] != sizes[0] as isize
    }

    /// The bytes of all its operands, counting a broadcast in full.
    pub fn bytes(&self, sizes: [usize; OPERANDS]) -> usize {
        let elements = self.panel.row.extent * self.panel.rows.extent * volume(self.outer);
        elements.saturating_mul(sizes.iter().sum())
    }

    /// Calls `visit` with each tile of each matrix: its offsets, its first column and row, and its sides.
    #[inline(always)]
    pub fn for_each_tile(&self, tiling: &Tiling, mut visit: impl FnMut([isize; OPERANDS], [usize; 2], Sides)) {
        let Panel { start, row, rows } = self.panel;
        for matrix in 0..volume(self.outer) {
            let start = offsets_at(self.outer, *start, matrix);
            tiling.for_each(|first, sides| visit(row.advance(rows.advance(start, first[1]), first[0]), first, sides));
        }
    }

    /// Returns false, with nothing done, if an operand cannot be staged in such tiles.
    ///
    /// # Safety
    ///
    /// That of [`try_run`](Self::try_run), and the tiling was made for the panel.
    unsafe fn try_tiles(&self, body: &mut Body, tiling: &Tiling, prefetcher: Option<Prefetcher>) -> bool {
        let Self { origins, access, panel, .. } = *self;
        let mut stages = Stages::new(origins, access);
        let Some(bytes @ ..=BUFFER_BYTES) = stages.plan(panel, tiling, body.sizes) else { return false };
        if prefetcher == Some(Prefetcher::Stages) && !tiling.pieces[1].is_one() {
            stages.prefetch();
        }
        let workplace = stages.workplace(panel);
        let mut batch = Batch::new(*origins, workplace.row, workplace.rows, body.sizes);
        let is_one_row = tiling.pieces[0].is_one() && workplace.row.is_continued_by(&workplace.rows);
        if tiling.kind == Kind::ShortRows && !is_one_row {
            return false;
        }
        // SAFETY: the buffer has the planned bytes. The tiles are the tiling's, and the closure visits all of each.
        let mut run_in = |room: *mut u8| unsafe {
            stages.place(room);
            self.for_each_tile(tiling, |offsets, _, sides @ [width, height]| {
                stages.fill(offsets, sides, &mut batch.start);
                [batch.row.extent, batch.rows.extent] = if is_one_row { [width * height, 1] } else { sides };
                if prefetcher == Some(Prefetcher::Closure) {
                    visit_prefetched(body, &batch)
                } else {
                    (body.visit)(&batch)
                }
                stages.drain();
            });
        };
        with_room(bytes, &mut run_in);
        true
    }
}
