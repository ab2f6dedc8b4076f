//! Running a closure on matrices with one transposed source and colliding rows: those of single bytes, and large ones.
//!
//! Those need long runs of memory on both sides. So a kernel reads a large patch of the source into a buffer, and then
//! makes a band of a few of the result's rows at a time. The closure takes each band at once, while it is still near.

use super::batch::{Batch, Body, OPERANDS, addresses};
use super::matrices::MatrixJob;
use super::tiling::{Kind, Tiling};
use super::turning;
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::bands::BandKernel;
use crate::kernel::simd::cache::{LINE, WAYS, is_spread, share_a_set};
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::kernel::simd::spacing::Even;
use crate::walk::{Access, Panel};

/// The most room that a kernel needs, which is that for single bytes.
const BUFFER_BYTES: usize = 96 << 10;

/// Small tiles do better on a matrix with fewer elements in a row, or fewer bytes in a column.
const SHORTEST_ROW: usize = 128;
const SHORTEST_COLUMN_BYTES: usize = 2 * LINE;

/// Returns false, with nothing done, if bands do not suit the job.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says.
pub unsafe fn try_run(job: &MatrixJob, body: &mut Body, machine: Machine) -> bool {
    let (&MatrixJob { origins, access, panel: panel @ &Panel { row, rows, .. }, .. }, sizes) = (job, body.sizes);
    let mut staged = Kind::Broad.staged(panel, sizes, true);
    let (Some(source), None) = (staged.next(), staged.next()) else { return false };
    let (size, bytes) = (sizes[source], job.bytes(sizes));
    let is_broad = row.extent >= SHORTEST_ROW && rows.extent * size >= SHORTEST_COLUMN_BYTES;
    let [source_collides, result_collides] =
        [row.strides[source], rows.strides[0]].map(|pitch| !is_spread(pitch, WAYS));
    let gains = match size {
        // Beyond a few times the core's own caches, small tiles widen bytes faster.
        1 if sizes[0] > 1 && bytes / 8 >= machine.own_bytes => false,
        1 => (source_collides || result_collides) && bytes > machine.own_bytes / 4,
        // Where both sides collide, a large job is slow whichever way small tiles follow one another.
        _ => source_collides && share_a_set(rows.strides[0]) && bytes >= machine.far_transposed_bytes,
    };
    let is_alone = sizes[2..] == [0; OPERANDS - 2] && access[0] == Access::Write;
    let turns_faster = || is_alone && turning::beats_source([&rows, &row], sizes[0], size, &machine);
    if !is_broad || !gains || access[source] != Access::Read || rows.strides[source] != size as isize || turns_faster()
    {
        return false;
    }
    let Some(kernel) = machine.backend.band_kernel(size) else { return false };
    let prefetches = CAN_PREFETCH && bytes >= machine.far_transposed_bytes;
    let tiling = Tiling::patches(panel, origins, sizes, &kernel, prefetches);
    // SAFETY: the source is transposed and may be read, and the tiling is the kernel's. `is_broad` leaves no side too short.
    unsafe { run(job, body, source, &kernel, &tiling, prefetches) };
    true
}

/// # Safety
///
/// That of [`try_run`]. The operand `source` is only read, and has no gaps in its columns. The kernel was chosen for
/// its elements, and takes each patch of the tiling.
#[inline(never)] // Keeps the buffer out of the frames of other jobs.
unsafe fn run(job: &MatrixJob, body: &mut Body, source: usize, kernel: &BandKernel, tiling: &Tiling, prefetches: bool) {
    buffer!(buffer: BUFFER_BYTES);
    assert!(kernel.room <= BUFFER_BYTES);
    let (&BandKernel { side, pitch, .. }, Panel { mut row, mut rows, .. }) = (kernel, *job.panel);
    let (src_pitch, mut to_next_band) = (row.strides[source], rows.advance([0; OPERANDS], side));
    (row.strides[source], rows.strides[source], to_next_band[source]) =
        (body.sizes[source] as isize, pitch as isize, 0);
    let mut batch = Batch::new(*job.origins, row, rows, body.sizes);
    job.for_each_tile(tiling, |offsets, _, [width, height]| {
        batch.start = addresses(job.origins, offsets);
        let src = Even { first: batch.start[source], pitch: src_pitch, count: width };
        // SAFETY: this is a patch of the source, and the buffer has the kernel's room.
        unsafe { (kernel.zip)(&src, height, buffer, prefetches) };
        (batch.start[source], batch.row.extent, batch.rows.extent) = (buffer, width, side);
        for number in 0..height.div_ceil(side) {
            // A last band starts with rows that the one before it had.
            if let repeated @ 1.. = ((number + 1) * side).saturating_sub(height) {
                (batch.start[source], batch.rows.extent) = (buffer.wrapping_add(repeated * pitch), side - repeated);
            }
            // SAFETY: the buffer holds the patch, which has this band.
            unsafe { (kernel.finish)(buffer, width, number) };
            (body.visit)(&batch);
            // Moving all alike matters. A wide load of starts that were stored one by one waits for the closure's stores.
            batch.start = addresses(&batch.start, to_next_band);
        }
    });
}
