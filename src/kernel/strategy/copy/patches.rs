//! The strategy for many narrow matrices whose rows are short too, such as small patches of pixels and their planes.
//!
//! No kernel gets going on so short a row. But the records of one matrix go on into the next, so those of many matrices
//! make a few long rows in a buffer. Each short row then moves as one element.

use super::job::{Dims, Job};
use super::lines::copy_two_loops;
use super::narrow::{Interleaving, roles};
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::blocks::Starts;
use crate::kernel::simd::dim::{Dim, Pointers, Side, walk};
use crate::kernel::simd::records::{Direction, MIN_ROW_BYTES};

const BUFFER_BYTES: usize = 8 << 10;

/// Returns false, with nothing done, if the job is of another kind.
///
/// # Safety
///
/// The copy is valid.
pub unsafe fn try_copy(job: &Job, machine: Machine) -> bool {
    // With more fields, or larger ones, a tile kernel takes less than two passes.
    let most_fields = match job.size {
        1 => 15,
        2 => 3,
        _ => return false,
    };
    let (size, mut outer) = (job.size, job.dims.iter().copied().collect::<Dims>());
    let mut take =
        |side: Side, stride: isize| Some(outer.remove(outer.iter().position(|dim| side.stride(dim) == stride)?));
    let (Some(in_dst), Some(in_src)) = (take(Side::Dst, size as isize), take(Side::Src, size as isize)) else {
        return false;
    };
    let (direction, fields, row) = roles(in_dst, in_src);
    let records_side = direction.rows_side().other();
    let row_bytes = row.extent * size;
    let Some(batch) = take(records_side, records_side.stride(&row).wrapping_mul(row.extent as isize)) else {
        return false;
    };
    if row_bytes >= MIN_ROW_BYTES || fields.extent > most_fields {
        return false;
    }
    // The batch is cut into equal pieces that fit the buffer. The last may overlap its neighbour.
    let together = batch.extent.div_ceil(batch.extent.div_ceil(BUFFER_BYTES / (fields.extent * row_bytes)));
    let (pitch, count) = ((together * row_bytes) as isize, together * row.extent);
    // The loop with the buffer in the place of one side.
    let buffered = |dim: Dim, side: Side, stride: isize| match side {
        Side::Src => Dim { src: stride, ..dim },
        Side::Dst => Dim { dst: stride, ..dim },
    };
    let long_rows = buffered(fields, records_side.other(), pitch);
    let Some(interleaving) = Interleaving::find(direction, size, long_rows, Dim { extent: count, ..row }, machine)
    else {
        return false;
    };
    let rows = buffered(fields, records_side, pitch);
    let matrices = buffered(Dim { extent: together, ..batch }, records_side, row_bytes as isize);

    let mut copy_all = |buffer: *mut u8| {
        walk(job.at, &outer, &mut |at| {
            for first in Starts::new(batch.extent, together) {
                let Pointers { dst, src } = at.along(&batch, first);
                let (fill, drain) = (Pointers { dst: buffer, src }, Pointers { dst, src: buffer });
                // SAFETY: these matrices are a part of the copy, and the buffer has room for their rows.
                unsafe {
                    if direction == Direction::Interleave {
                        copy_two_loops(fill, row_bytes, matrices, rows);
                        interleaving.copy(drain, count, &[]);
                    } else {
                        interleaving.copy(fill, count, &[]);
                        copy_two_loops(drain, row_bytes, matrices, rows);
                    }
                }
            }
        });
    };
    with_buffer::<BUFFER_BYTES>(&mut copy_all);
    true
}
