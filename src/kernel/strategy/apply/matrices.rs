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
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::walk::{Access, Loop, Nest, Panel, offsets_at, volume};

pub const BUFFER_BYTES: usize = 48 << 10;

/// A lone matrix of no more elements does not repay the choice of tiles.
const FEW_ELEMENTS: usize = 2048;

/// [`try_run`], on the matrices that two of the nest's loops make: the first, and the one that is contiguous in a
/// transposed operand. Where nothing is transposed, it takes the two that the plan joins into a row.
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
    // A single tile would leave short rows apart, where a block joins them.
    let run = if crossing.is_some() { try_run } else { try_small_tiles };
    // SAFETY: the panel and the outer loops are those of the nest, and the caller vouches for `access`.
    unsafe { run(body, origins, access, &panel, &outer) }
}

/// Runs the closure on the panel at each step of `outer`. Returns false, with nothing done, if small tiles do not
/// suit the job, and it is not a single matrix whose sources alone need staging and fit the buffer.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The loops, whose offsets count bytes
/// from `origins`, visit no coordinate twice.
pub unsafe fn try_run(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    panel: &Panel<OPERANDS>,
    outer: &[Loop<OPERANDS>],
) -> bool {
    let fits = outer.is_empty() && panel.row.extent * panel.rows.extent <= BUFFER_BYTES;
    // SAFETY: the caller vouches for the job, and the tiling is the panel's.
    unsafe {
        try_small_tiles(body, origins, access, panel, outer)
            || (fits && try_tiles(body, origins, access, panel, outer, &Tiling::whole(panel)))
    }
}

/// # Safety
///
/// That of [`try_run`].
#[inline]
unsafe fn try_small_tiles(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    panel: &Panel<OPERANDS>,
    outer: &[Loop<OPERANDS>],
) -> bool {
    let (sizes, is_few) = (body.sizes, outer.is_empty() && panel.row.extent * panel.rows.extent <= FEW_ELEMENTS);
    let mut tilings = [Tiling::narrow, Tiling::broad].into_iter().filter_map(|tiling| tiling(panel, origins, sizes));
    // SAFETY: the caller vouches for the job, and each tiling is the panel's.
    !is_few && tilings.any(|tiling| unsafe { try_tiles(body, origins, access, panel, outer, &tiling) })
}

/// Returns false, with nothing done, if an operand cannot be staged in such tiles.
///
/// # Safety
///
/// That of [`try_run`], and the tiling was made for the panel.
#[inline(never)] // Keeps the buffer out of the frames of smaller jobs.
unsafe fn try_tiles(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    panel: &Panel<OPERANDS>,
    outer: &[Loop<OPERANDS>],
    tiling: &Tiling,
) -> bool {
    let (Panel { start, row, rows }, sizes, machine) = (*panel, body.sizes, Machine::detect().within_caches());
    let (kind, rows_are_whole) = (tiling.kind, tiling.pieces[0].is_one());
    let (least, largest) = (tiling.pieces.map(|pieces| pieces.least), tiling.pieces.map(Pieces::longest));

    buffer!(buffer: BUFFER_BYTES);
    let (mut stages, mut used) = (ArrayVec::<(usize, Stage), OPERANDS>::new(), 0);
    let mut staged = *panel;
    for k in kind.staged(panel, sizes) {
        let strides = [row.strides[k], rows.strides[k]];
        let may_stage = access[k] == Access::Read || (kind != Kind::Whole && access[k] != Access::Pinned);
        if !may_stage || !(1..=LARGEST_STAGED).contains(&sizes[k]) {
            return false;
        }
        let mut stage = Stage::new(buffer.wrapping_add(used), sizes[k], strides, largest, rows_are_whole);
        let has_kernels = kind != Kind::Whole && stage.find_kernels(least, kind.long_side(), access[k], machine);
        // Along a narrow matrix, only an operand whose tile stays the same can do without kernels.
        let is_slow = !has_kernels && kind.long_side().is_some_and(|long| strides[long] != 0);
        used += stage.bytes();
        if is_slow || used > BUFFER_BYTES {
            return false;
        }
        // SAFETY: the stage is whole lines of the buffer.
        unsafe { stage.tabulate() };
        (staged.row.strides[k], staged.rows.strides[k]) = (sizes[k] as isize, stage.pitch);
        stages.push((k, stage));
    }
    let mut batch = Batch::new(*origins, staged.row, staged.rows, sizes);
    let is_one_row = rows_are_whole && batch.row.is_continued_by(&batch.rows);
    if kind == Kind::ShortRows && !is_one_row {
        return false;
    }

    // The tile that each stage holds. A broadcast often has the same one again.
    let mut buffered = [None; OPERANDS];
    for matrix in 0..volume(outer) {
        let start = offsets_at(outer, start, matrix);
        tiling.for_each(|[first_column, first_row], sides @ [width, height]| {
            let offsets = row.advance(rows.advance(start, first_row), first_column);
            let corners: [*mut u8; OPERANDS] = core::array::from_fn(|k| origins[k].wrapping_offset(offsets[k]));
            batch.start = corners;
            for &(k, ref stage) in &stages {
                batch.start[k] = stage.start;
                if access[k] != Access::Write && buffered[k].replace((corners[k], sides)) != Some((corners[k], sides)) {
                    // SAFETY: the tile is a part of an operand that may be read, and the stage was made for this tiling.
                    unsafe { stage.transfer(corners[k], sides, false, machine) };
                }
            }
            [batch.row.extent, batch.rows.extent] = if is_one_row { [width * height, 1] } else { sides };
            (body.visit)(&batch);
            for (k, stage) in stages.iter().filter(|(k, _)| access[*k] != Access::Read) {
                // SAFETY: the operand may be written, and the closure has written each element of its staged tile.
                unsafe { stage.transfer(corners[*k], sides, true, machine) };
            }
        });
    }
    true
}
