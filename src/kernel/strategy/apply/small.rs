//! The strategy for a job of two loops that fits the nearest cache, and is over before a plan could be made.

use super::batch::{Body, OPERANDS};
use super::rows::LARGEST_STAGED;
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::strategy::copy::copy_matrix;
use crate::walk::{Access, Loop, Panel};

/// The most bytes that are staged, for all the sources together.
pub const BYTES: usize = 48 << 10;

/// Copies each source that has gaps in its rows to a buffer, whole, and runs the closure once.
/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The panel, whose offsets count bytes
/// from `origins`, is the whole job.
#[inline(never)] // Keeps the buffer out of the frames of smaller jobs.
pub unsafe fn try_run(
    body: &mut Body,
    mut origins: [*mut u8; OPERANDS],
    access: &[Access],
    mut panel: Panel<OPERANDS>,
) -> bool {
    let (Panel { start, row, rows }, sizes) = (panel, body.sizes);
    let room = |k: usize| (row.extent * rows.extent * sizes[k]).next_multiple_of(LINE);
    let staged = (0..access.len()).filter(|&k| row.strides[k] != sizes[k] as isize);
    let can_stage = |k: usize| access[k] == Access::Read && (1..=LARGEST_STAGED).contains(&sizes[k]);
    if !staged.clone().all(can_stage) || staged.clone().map(room).sum::<usize>() > BYTES {
        return false;
    }
    buffer!(buffer: BYTES);
    let (mut free, machine) = (buffer, Machine::detect().within_caches());
    for k in staged {
        let at = Pointers { dst: free, src: origins[k].wrapping_offset(start[k]) };
        let (step, pitch) = (sizes[k] as isize, (sizes[k] * row.extent) as isize);
        let along = Loop { extent: row.extent, strides: [step, row.strides[k]] };
        let down = Loop { extent: rows.extent, strides: [pitch, rows.strides[k]] };
        // SAFETY: the source may be read, and the buffer has room for it.
        unsafe { copy_matrix(at, sizes[k], along, down, machine) };
        (origins[k], panel.start[k], panel.row.strides[k], panel.rows.strides[k]) = (free, 0, step, pitch);
        free = free.wrapping_add(room(k));
    }
    if panel.row.is_continued_by(&panel.rows) {
        (panel.row.extent, panel.rows) = (row.extent * rows.extent, Loop::ONCE);
    }
    body.run(&origins, &panel);
    true
}
