//! Running a closure on matrices, with some operands staged in a buffer a tile at a time.
//!
//! Where those are stored transposed or have a short side, the tiles are small. Reading the sources and writing the
//! result then take turns so quickly that the processor overlaps them. That pays only if a tile needs next to no
//! set-up, so all is planned once. Any other matrix is a single tile, if it fits the buffer.

use arrayvec::ArrayVec;

use super::batch::{Batch, Body, OPERANDS};
use super::pieces::Pieces;
use super::rows::{LARGEST_STAGED, RowPlan};
use super::stage::Stage;
use super::tiling::{Kind, Tiling};
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::walk::{Access, Loop, Nest, Panel, offsets_at, volume};

pub const BUFFER_BYTES: usize = 48 << 10;
/// Each page of a buffer on the stack is touched before it is used, which a small job would notice.
const SMALL_BUFFER_BYTES: usize = 7 << 10;

/// A lone matrix of no more elements does not repay the choice of tiles.
const FEW_ELEMENTS: usize = 2048;

/// The staged operands, each with its number.
type Stages = ArrayVec<(usize, Stage), OPERANDS>;

/// The panel at each step of `outer`. Their offsets count bytes from `origins`, and visit no coordinate twice.
pub struct MatrixJob<'a> {
    pub origins: &'a [*mut u8; OPERANDS],
    pub access: &'a [Access],
    pub panel: &'a Panel<OPERANDS>,
    pub outer: &'a [Loop<OPERANDS>],
}

/// [`MatrixJob::try_run`], on the matrices that two of the nest's loops make: the first, and the one that is contiguous
/// in a transposed operand. Where nothing is transposed, it takes the two that the plan joins into a row.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The nest's offsets count bytes from `origins`.
#[inline(never)] // Keeps the second list of loops out of the frames of other jobs.
pub unsafe fn try_nest(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    nest: &Nest<OPERANDS>,
    plan: RowPlan,
) -> bool {
    let runs_along = |k: usize| nest.loops.iter().position(|each| each.strides[k].unsigned_abs() == body.sizes[k]);
    let transposed = (0..OPERANDS).find(|&k| plan.staged[k] && nest.loops[0].strides[k] != 0);
    let crossing = transposed.and_then(|k| Some((runs_along(k)?, k))).filter(|&(across, _)| across != 0);
    let joined = (plan.loops == 2 && plan.staged.contains(&true)).then_some((1, 0));
    let Some((across, lead)) = crossing.or(joined) else { return false };
    let mut outer = nest.loops.clone();
    let mut panel = Panel { start: nest.start, rows: outer.remove(across), row: outer.remove(0) };
    panel.rows.run_forwards(lead, &mut panel.start);
    let job = MatrixJob { origins, access, panel: &panel, outer: &outer };
    // A single tile would leave short rows apart, where a block joins them.
    // SAFETY: the panel and the outer loops are those of the nest, and the caller vouches for `access`.
    unsafe { if crossing.is_some() { job.try_run(body) } else { job.try_small_tiles(body) } }
}

impl MatrixJob<'_> {
    /// Returns false, with nothing done, if small tiles do not suit the job, and it is not a single matrix whose
    /// sources alone need staging and fit the buffer.
    ///
    /// # Safety
    ///
    /// That of `apply`: each operand may be used as `access` says.
    pub unsafe fn try_run(&self, body: &mut Body) -> bool {
        // SAFETY: the caller vouches for the job, and the tiling is the panel's.
        unsafe {
            self.try_small_tiles(body)
                || (self.is_within(BUFFER_BYTES) && self.try_tiles(body, &Tiling::whole(self.panel)))
        }
    }

    /// Whether it is a single matrix, of no more than so many elements.
    fn is_within(&self, elements: usize) -> bool {
        self.outer.is_empty() && self.panel.row.extent * self.panel.rows.extent <= elements
    }

    /// # Safety
    ///
    /// That of [`try_run`](Self::try_run).
    #[inline]
    unsafe fn try_small_tiles(&self, body: &mut Body) -> bool {
        if self.is_within(FEW_ELEMENTS) {
            return false;
        }
        let (panel, origins, sizes) = (self.panel, self.origins, body.sizes);
        // SAFETY: the caller vouches for the job, and each tiling is the panel's.
        let mut runs = |tiling: Option<Tiling>| tiling.is_some_and(|tiling| unsafe { self.try_tiles(body, &tiling) });
        runs(Tiling::narrow(panel, origins, sizes))
            || (!self.needs_long_runs(sizes) && runs(Tiling::broad(panel, origins, sizes)))
    }

    /// Whether the job is too large for the core's own caches, the destination's rows share a cache set, and a source's
    /// collide too. Small tiles are then slow whichever way they follow one another, and a block's longer runs are faster.
    fn needs_long_runs(&self, sizes: [usize; OPERANDS]) -> bool {
        let Panel { row, rows, .. } = self.panel;
        let collides = |k: usize, ways: u8| !is_spread(row.strides[k], ways) || !is_spread(rows.strides[k], ways);
        let elements = row.extent * rows.extent * volume(self.outer);
        collides(0, 4 * WAYS)
            && (1..OPERANDS).any(|k| collides(k, WAYS))
            && elements.saturating_mul(sizes.iter().sum()) > Machine::detect().own_bytes
    }

    /// Returns false, with nothing done, if an operand cannot be staged in such tiles.
    ///
    /// # Safety
    ///
    /// That of [`try_run`](Self::try_run), and the tiling was made for the panel.
    unsafe fn try_tiles(&self, body: &mut Body, tiling: &Tiling) -> bool {
        let (mut stages, machine) = (Stages::new(), Machine::detect().within_caches());
        let Some(bytes) = self.plan_stages(&mut stages, tiling, body.sizes, machine) else { return false };
        let Panel { mut row, mut rows, .. } = *self.panel;
        for &(k, ref stage) in &stages {
            (row.strides[k], rows.strides[k]) = (body.sizes[k] as isize, stage.pitch);
        }
        let mut batch = Batch::new(*self.origins, row, rows, body.sizes);
        let is_one_row = tiling.pieces[0].is_one() && row.is_continued_by(&rows);
        if tiling.kind == Kind::ShortRows && !is_one_row {
            return false;
        }
        // SAFETY: the stages take whole lines of the buffer in turn, which has room for them. They were planned for
        // this tiling, and the batch has their strides.
        let mut run_in = |mut room: *mut u8| unsafe {
            for (_, stage) in &mut stages {
                stage.place(room);
                room = room.wrapping_add(stage.bytes());
            }
            self.run(body, tiling, &stages, (&mut batch, is_one_row), machine);
        };
        if bytes <= SMALL_BUFFER_BYTES {
            with_buffer::<SMALL_BUFFER_BYTES>(&mut run_in);
        } else {
            with_buffer::<BUFFER_BYTES>(&mut run_in);
        }
        true
    }

    /// Adds a stage for each operand that needs one, and returns the bytes that they take.
    #[inline(always)]
    fn plan_stages(
        &self,
        stages: &mut Stages,
        tiling: &Tiling,
        sizes: [usize; OPERANDS],
        machine: Machine,
    ) -> Option<usize> {
        let (Panel { row, rows, .. }, kind, mut bytes) = (self.panel, tiling.kind, 0);
        let (least, largest) = (tiling.pieces.map(|pieces| pieces.least), tiling.pieces.map(Pieces::longest));
        for k in kind.staged(self.panel, sizes) {
            let (strides, access) = ([row.strides[k], rows.strides[k]], self.access[k]);
            let may_stage = access == Access::Read || (kind != Kind::Whole && access != Access::Pinned);
            if !may_stage || !(1..=LARGEST_STAGED).contains(&sizes[k]) {
                return None;
            }
            stages.push((k, Stage::new(sizes[k], strides, largest, tiling.pieces[0].is_one())));
            let (_, stage) = stages.last_mut()?;
            let has_kernels = kind != Kind::Whole && stage.find_kernels(least, kind.long_side(), access, machine);
            // Along a narrow matrix, only an operand whose tile stays the same can do without kernels.
            if !has_kernels && kind.long_side().is_some_and(|long| strides[long] != 0) {
                return None;
            }
            bytes += stage.bytes();
        }
        (bytes <= BUFFER_BYTES).then_some(bytes)
    }

    /// Hands the closure each tile as the batch: as a single row, if it `is_one_row`.
    ///
    /// # Safety
    ///
    /// That of [`try_tiles`](Self::try_tiles). The stages are placed, and they and the batch's strides are for the tiling.
    #[inline(always)]
    unsafe fn run(
        &self,
        body: &mut Body,
        tiling: &Tiling,
        stages: &Stages,
        (batch, is_one_row): (&mut Batch, bool),
        machine: Machine,
    ) {
        let Self { origins, access, panel: Panel { start, row, rows }, outer } = *self;
        // The tile that each stage holds. A broadcast often has the same one again.
        let mut buffered = [None; OPERANDS];
        for matrix in 0..volume(outer) {
            let start = offsets_at(outer, *start, matrix);
            tiling.for_each(|[first_column, first_row], sides @ [width, height]| {
                let offsets = row.advance(rows.advance(start, first_row), first_column);
                let corners: [*mut u8; OPERANDS] = core::array::from_fn(|k| origins[k].wrapping_offset(offsets[k]));
                batch.start = corners;
                for &(k, ref stage) in stages {
                    batch.start[k] = stage.start;
                    if access[k] != Access::Write
                        && buffered[k].replace((corners[k], sides)) != Some((corners[k], sides))
                    {
                        // SAFETY: the tile is a part of an operand that may be read, and the stage was made for this tiling.
                        unsafe { stage.transfer(corners[k], sides, false, machine) };
                    }
                }
                [batch.row.extent, batch.rows.extent] = if is_one_row { [width * height, 1] } else { sides };
                (body.visit)(batch);
                for (k, stage) in stages.iter().filter(|(k, _)| access[*k] != Access::Read) {
                    // SAFETY: the operand may be written, and the closure has written each element of its staged tile.
                    unsafe { stage.transfer(corners[*k], sides, true, machine) };
                }
            });
        }
    }
}
