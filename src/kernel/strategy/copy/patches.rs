//! The strategy for many narrow matrices whose rows are short too, such as small patches of pixels and their planes.
//!
//! No kernel gets going on so short a row. But on one side each matrix goes on into the next, so many make one with long
//! rows. That is interleaved or split, with a buffer in the place of the other side. Another pass moves *pieces* between
//! the buffer and that side: all the records of a matrix as one element, or else each of its rows.

use super::job::{Dims, Job, buffered, equal_part, take_least};
use super::lines::copy_two_loops;
use super::narrow::{Interleaving, roles};
use crate::kernel::buffer::with_buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::blocks::Starts;
use crate::kernel::simd::cache::{LINE, collides};
use crate::kernel::simd::dim::{Dim, Pointers, Side, walk};
use crate::kernel::simd::records::{Direction, MIN_ROW_BYTES};

const BUFFER_BYTES: usize = 8 << 10;

pub struct Patches<'a> {
    /// The side on which the matrices continue one another, along `batch`.
    direct: Side,
    interleaving: Interleaving,
    /// Records in a matrix.
    count: usize,
    /// Bytes in a piece, and the loop over a matrix's pieces, with the buffer on the direct side.
    pub piece: usize,
    pieces: Dim,
    batch: Part,
    /// A further loop that fills up the buffer. Its steps are `layer_bytes` apart there.
    stack: Part,
    layer_bytes: usize,
    outer: &'a [Dim],
}

/// A loop, and how many of its steps the buffer holds at once. The last such part may overlap its neighbour.
#[derive(Clone, Copy)]
struct Part {
    whole: Dim,
    steps: usize,
}

impl Part {
    /// Equal parts that fit the buffer, if a step takes so many bytes there.
    fn fitting(whole: Dim, bytes: usize) -> Self {
        Self { whole, steps: equal_part(whole.extent, BUFFER_BYTES / bytes) }
    }

    /// The loop over one part, with the buffer on this side.
    fn buffered(self, side: Side, stride: usize) -> Dim {
        buffered(Dim { extent: self.steps, ..self.whole }, side, stride)
    }
}

/// Removes the loop with this stride on this side.
fn take(dims: &mut Dims, side: Side, stride: isize) -> Option<Dim> {
    Some(dims.remove(dims.iter().position(|dim| side.stride(dim) == stride)?))
}

impl<'a> Patches<'a> {
    #[inline]
    pub fn find(job: &Job, room: &'a mut Dims, machine: Machine) -> Option<Self> {
        let (size, outer) = (job.size, job.list_in(room));
        let (direction, fields, row) =
            roles(take(outer, Side::Dst, size as isize)?, take(outer, Side::Src, size as isize)?);
        // With more fields, or larger ones, a tile kernel takes less than two passes.
        let is_narrow = match size {
            1 => fields.extent < 16,
            2 => fields.extent < 4,
            _ => (size, fields.extent, direction) == (4, 3, Direction::Interleave),
        };
        let (rows_side, row_bytes) = (direction.rows_side(), row.extent * size);
        if !is_narrow || row_bytes >= MIN_ROW_BYTES {
            return None;
        }
        let (matrix_bytes, records_adjoin) =
            (fields.extent * row_bytes, rows_side.other().stride(&row) == (fields.extent * size) as isize);
        // Where the rows continue, the pieces are larger. Only that repays two passes over the largest elements.
        let sides = [records_adjoin.then_some(rows_side), (size < 4).then_some(rows_side.other())];
        let (direct, batch) = sides.into_iter().flatten().find_map(|side| {
            let span = side.stride(&row).wrapping_mul(row.extent as isize);
            let is_long = |dim: &Dim| side.stride(dim) == span && dim.extent * row_bytes >= MIN_ROW_BYTES;
            Some((side, Part::fitting(outer.remove(outer.iter().position(is_long)?), matrix_bytes)))
        })?;
        let (pitch, layer_bytes) = (batch.steps * row_bytes, batch.steps * matrix_bytes);
        let (rows, piece, pieces) = if direct == rows_side {
            (fields, matrix_bytes, Dim::ONCE)
        } else {
            (buffered(fields, rows_side, pitch), row_bytes, buffered(fields, direct, pitch))
        };
        let records = Dim { extent: batch.steps * row.extent, ..row };
        let interleaving = Interleaving::find(direction, size, rows, records, machine)?;
        let stack = Part::fitting(take_least(outer, |dim| direct.other().stride(dim).unsigned_abs()), layer_bytes);
        Some(Self { direct, interleaving, count: row.extent, piece, pieces, batch, stack, layer_bytes, outer })
    }

    /// # Safety
    ///
    /// The job is a valid copy, which starts `at` this place.
    pub unsafe fn copy(&self, at: Pointers) {
        let Self { batch, stack, .. } = self;
        with_buffer::<BUFFER_BYTES>(&mut |buffer| {
            walk(at, self.outer, &mut |at| {
                for top in Starts::new(stack.whole.extent, stack.steps) {
                    for first in Starts::new(batch.whole.extent, batch.steps) {
                        // SAFETY: both parts lie in their loops, and were cut to fit the buffer together.
                        unsafe { self.copy_part(at.along(&stack.whole, top).along(&batch.whole, first), buffer) };
                    }
                }
            });
        });
    }

    /// # Safety
    ///
    /// A part of the batch and of the stack starts `at` this place of the valid copy, and `buffer` has `BUFFER_BYTES`.
    unsafe fn copy_part(&self, Pointers { dst, src }: Pointers, buffer: *mut u8) {
        let &Self { direct, piece, pieces, batch, stack, layer_bytes, .. } = self;
        let (matrices, layers) = (batch.buffered(direct, piece), stack.buffered(direct, layer_bytes));
        let [inner, outer] = if pieces.extent == 1 { [layers, pieces] } else { [pieces, layers] };
        // The long loop goes innermost, unless it would evict a line before the short one has come back for the rest of it.
        let shares_lines = inner.extent > 1 && direct.other().stride(&inner).unsigned_abs() < LINE;
        let evicts = shares_lines && collides(matrices.extent, &[direct.other().stride(&matrices)]);
        let [line, lines] = if evicts { [&inner, &matrices] } else { [&matrices, &inner] };
        // SAFETY: these loops pair each piece of the part with a place of its own in the buffer.
        let move_pieces = |at: Pointers| unsafe {
            (0..outer.extent).for_each(|step| copy_two_loops(at.along(&outer, step), piece, line, lines));
        };
        // SAFETY: each layer is the long matrix that the kernel was found for.
        let interleave = |at: Pointers| unsafe {
            self.interleaving.copy(at, batch.steps * self.count, &[stack.buffered(direct.other(), layer_bytes)]);
        };
        let (fill, drain) = (Pointers { dst: buffer, src }, Pointers { dst, src: buffer });
        if direct == Side::Dst {
            move_pieces(fill);
            interleave(drain);
        } else {
            interleave(fill);
            move_pieces(drain);
        }
    }
}
