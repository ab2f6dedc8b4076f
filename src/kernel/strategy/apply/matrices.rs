//! Running a closure on matrices, with some operands staged in a buffer a tile at a time.
//!
//! Where those are stored transposed, the tiles are small. Reading the sources and writing the result then take
//! turns so quickly that the processor overlaps them. That pays only if a tile needs next to no set-up, so all is
//! planned once. Any other matrix is a single tile, if it fits the buffer.

use arrayvec::ArrayVec;

use super::batch::{Batch, Body, MOVING, OPERANDS};
use super::rows::{HELD_ROW_BYTES, LARGEST_STAGED};
use super::stage::Stage;
use super::tiling::{Pieces, Tiling};
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::walk::{Access, Loop, Nest, Panel, offsets_at, volume};

pub const BUFFER_BYTES: usize = 48 << 10;

/// A lone matrix of no more elements does not repay the choice of tiles.
const FEW_ELEMENTS: usize = 2048;

/// [`try_run`], on the matrices that the nest's first loop makes with the one at `across`, along which the operand
/// `transposed` runs.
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
    (across, transposed): (usize, usize),
) -> bool {
    let mut outer = nest.loops.clone();
    let mut panel = Panel { start: nest.start, rows: outer.remove(across), row: outer.remove(0) };
    panel.rows.run_forwards(transposed, &mut panel.start);
    // SAFETY: the panel and the outer loops are those of the nest, and the caller vouches for `access`.
    unsafe { try_run(body, origins, access, &panel, &outer) }
}

/// Runs the closure on the panel at each step of `outer`. Returns false, with nothing done, if small tiles do not
/// suit the job, and it is not a single matrix whose sources alone need staging and fit the buffer.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The loops, whose offsets count bytes
/// from `origins`, visit no coordinate twice.
#[inline(never)] // Keeps the buffer out of the frames of smaller jobs.
pub unsafe fn try_run(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    panel: &Panel<OPERANDS>,
    outer: &[Loop<OPERANDS>],
) -> bool {
    let (Panel { start, row, rows }, sizes, machine) = (*panel, body.sizes, Machine::detect().within_caches());
    let is_one_tile = outer.is_empty() && row.extent * rows.extent <= FEW_ELEMENTS;
    let (tiling, is_small) = match if is_one_tile { None } else { Tiling::small(panel, origins, sizes) } {
        Some(tiling) => (tiling, true),
        None if outer.is_empty() && row.extent * rows.extent <= BUFFER_BYTES => (Tiling::whole(panel), false),
        None => return false,
    };
    let rows_are_whole = tiling.pieces[0].is_one();

    buffer!(buffer: BUFFER_BYTES);
    let (mut stages, mut used) = (ArrayVec::<(usize, Stage), OPERANDS>::new(), 0);
    let mut staged = *panel;
    let is_held =
        row.extent.saturating_mul(sizes[0]) >= HELD_ROW_BYTES && row.strides[MOVING..] == [0; OPERANDS - MOVING];
    for k in (0..if is_held { MOVING } else { OPERANDS }).filter(|&k| row.strides[k] != sizes[k] as isize) {
        let (strides, largest) = ([row.strides[k], rows.strides[k]], tiling.pieces.map(Pieces::longest));
        let mut stage = Stage::new(buffer.wrapping_add(used), sizes[k], strides, largest, rows_are_whole);
        used += stage.bytes(is_small);
        let may_stage = access[k] == Access::Read || (is_small && access[k] != Access::Pinned);
        if !may_stage || !(1..=LARGEST_STAGED).contains(&sizes[k]) || used > BUFFER_BYTES {
            return false;
        }
        if is_small {
            // SAFETY: the stage is whole lines of the buffer, and no piece is shorter than `least`.
            unsafe { stage.prepare(tiling.pieces.map(|pieces| pieces.least), machine) };
        }
        (staged.row.strides[k], staged.rows.strides[k]) = (sizes[k] as isize, stage.pitch);
        stages.push((k, stage));
    }
    let mut batch = Batch::new(*origins, staged.row, staged.rows, sizes);
    let is_one_row = rows_are_whole && batch.row.is_continued_by(&batch.rows);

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
