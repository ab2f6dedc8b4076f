//! Running a closure on large matrices with transposed sources, and streaming the results.
//!
//! The tiles follow one another down the result, and so along those sources, for a strip of rows. The next column of
//! tiles continues the same rows, so their cache lines go out whole.

use super::ahead::Footprints;
use super::batch::{Body, OPERANDS};
use super::matrices::MatrixJob;
use super::stage::Sides;
use super::stages::Stages;
use super::stream::Stream;
use super::tiling::{STREAMED_HEIGHT, Tiling};
use crate::kernel::buffer::buffer;
use crate::kernel::operand::Memory;
use crate::kernel::simd::streaming::{StreamKernel, Streamer, Tail};
use crate::walk::Loop;

const BUFFER_BYTES: usize = 40 << 10;

/// Rows in a strip. Each has a slot in the streamer, on the stack.
const STRIP: usize = 256;

/// Where a tile starts in the operands and in its matrix.
#[derive(Clone, Copy)]
struct Place {
    offsets: [isize; OPERANDS],
    column: usize,
    row: usize,
    sides: Sides,
}

/// Returns false, with nothing done, if such tiles do not suit the job.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The first is only written, has no gaps in its rows, and
/// has elements of 1 to 64 bytes.
#[inline(never)] // Keeps the buffers out of the frames of other jobs.
pub unsafe fn try_run(job: &MatrixJob, body: &mut Body, kernel: StreamKernel) -> bool {
    let (&MatrixJob { origins, access, panel, .. }, sizes) = (job, body.sizes);
    let Some(tiling) = Tiling::streamed(panel, origins, sizes, STRIP) else { return false };
    let mut stages = Stages::new(origins, access);
    if stages.plan(panel, &tiling, sizes).is_none_or(|bytes| bytes > BUFFER_BYTES) {
        return false;
    }
    buffer!(room: BUFFER_BYTES);
    // SAFETY: the buffer has the planned bytes, and outlasts the stages' use.
    unsafe { stages.place(room) };
    let (mut workplace, mut footprints) = (stages.workplace(panel), Footprints::new());
    let [width, height] = tiling.pieces.map(|pieces| pieces.usual);
    for k in 0..OPERANDS {
        let tile = [Loop { extent: width, ..panel.row }, Loop { extent: height, ..panel.rows }];
        footprints.push(&Memory::plain(origins[k], sizes[k]), tile.into_iter());
    }
    let mut tails = [Tail::NONE; STRIP + STREAMED_HEIGHT];
    let mut streamer = Streamer::new(kernel, &mut tails);

    let mut starts = *origins;
    let mut run = |place: Place, next: [isize; OPERANDS]| {
        let [width, height] = place.sides;
        if place.column == 0 {
            footprints.fetch_edges(place.offsets[0]);
        }
        if place.column + width == panel.row.extent {
            footprints.fetch_edges(place.offsets[0] + (width * sizes[0]) as isize);
        }
        [workplace.row.extent, workplace.rows.extent] = [width, height];
        let mut ahead = footprints.ahead(place.offsets, next);
        // SAFETY: the tile is one of the planned tiling's, and no other has its elements. The caller vouches for those.
        unsafe {
            stages.fill(place.offsets, place.sides, &mut starts);
            Stream::new(&mut streamer, place.row % STRIP, &mut ahead).run(body, &starts, &workplace, usize::MAX);
            stages.drain();
        }
    };
    let mut pending = None;
    job.for_each_tile(&tiling, |offsets, [column, row], sides| {
        if let Some(place) = pending.replace(Place { offsets, column, row, sides }) {
            run(place, offsets);
        }
    });
    pending.into_iter().for_each(|last| run(last, last.offsets));
    true
}
