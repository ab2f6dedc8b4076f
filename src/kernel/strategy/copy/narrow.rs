//! The strategy for a few long rows on one side, and short records on the other.
//!
//! Colour planes and RGB pixels are the usual example. A record is too short to fill a vector, so
//! a square transpose does not apply.

use arrayvec::ArrayVec;

use super::job::{Dims, Job, repeat_offsets};
use crate::kernel::machine::Machine;
use crate::kernel::simd::dim::{Dim, Pointers, reverse, walk};
use crate::kernel::simd::records::{Direction, Format, MIN_ROW_BYTES, RecordKernel, Records};

/// The most fields that any kernel takes.
const MAX_FIELDS: usize = 32;

/// A kernel for one kind of copy between rows and records, whatever their number.
#[derive(Clone, Copy)]
pub struct Interleaving {
    format: Format,
    row_stride: isize,
    kernel: RecordKernel,
}

impl Interleaving {
    /// For a copy along the loops `fields` and `records`.
    pub fn find(direction: Direction, size: usize, fields: Dim, records: Dim, machine: Machine) -> Option<Self> {
        let (rows_side, most_slots) = (direction.rows_side(), MAX_FIELDS.min(2 * fields.extent));
        let (row_stride, record_stride) = (rows_side.stride(&fields), rows_side.other().stride(&records));
        let slots = usize::try_from(record_stride).ok().filter(|stride| stride.is_multiple_of(size))? / size;
        if !(fields.extent..=most_slots).contains(&slots) || records.extent * size < MIN_ROW_BYTES {
            return None;
        }
        let format = Format { direction, size, fields: fields.extent, slots };
        let steps = [rows_side.stride(&records), rows_side.other().stride(&fields)];
        if steps != [size, format.spacing() * size].map(|bytes| bytes as isize) {
            return None;
        }
        let kernel = if direction == Direction::Interleave && slots != fields.extent {
            machine.backend.masked_record_kernel(format)?
        } else {
            machine.backend.record_kernel(format)?
        };
        Some(Self { format, row_stride, kernel })
    }

    /// Copies `count` records at each step of the `outer` loops.
    ///
    /// # Safety
    ///
    /// The copy is valid, and has the strides and the fields that were given to `find`. `count` is at
    /// least the extent of `records`.
    #[inline]
    pub unsafe fn copy(&self, at: Pointers, count: usize, outer: &[Dim]) {
        let mut rows = [0; MAX_FIELDS];
        let rows = &mut rows[..self.format.fields];
        for (field, row) in rows.iter_mut().enumerate() {
            *row = field as isize * self.row_stride;
        }
        // SAFETY: these are the rows of the caller's copy.
        unsafe { self.copy_listed(at, rows, count, outer) }
    }

    /// [`copy`](Self::copy), with a row at each of these offsets.
    ///
    /// # Safety
    ///
    /// That of `copy`, whatever stride from row to row was given to `find`. There is a row for each field.
    #[inline]
    unsafe fn copy_listed(&self, at: Pointers, rows: &[isize], count: usize, outer: &[Dim]) {
        let batch = [0, 1].map(|place| *outer.get(place).unwrap_or(&Dim::ONCE));
        let outer = outer.get(2..).unwrap_or_default();
        // SAFETY: this is a part of the copy, in the form that the kernel was chosen for.
        walk(at, outer, &mut |at| unsafe { (self.kernel)(&Records { at, format: self.format, rows, count, batch }) });
    }
}

/// Takes the fastest loop of each side. Returns the direction, the shorter loop as the fields, and the records.
pub fn roles(in_dst: Dim, in_src: Dim) -> (Direction, Dim, Dim) {
    if in_dst.extent <= in_src.extent {
        (Direction::Interleave, in_dst, in_src)
    } else {
        (Direction::Deinterleave, in_src, in_dst)
    }
}

/// Looks for short loops over fields that have a record kernel. Returns false, with nothing done, if there are none.
///
/// # Safety
///
/// The copy is valid.
#[inline(never)] // Keeps the tables out of the frames of other copies.
pub unsafe fn try_copy(job @ &Job { mut at, size, ref dims }: &Job, machine: Machine) -> bool {
    let [in_dst, others @ ..] = &dims[..] else { return false };
    let stepping_by = |bytes: usize| others.iter().position(|dim| dim.src.unsigned_abs() == bytes);
    let Some(place) = stepping_by(size).or_else(|| stepping_by(2 * size)) else { return false };
    let mut in_src = others[place];
    if in_src.src < 0 {
        reverse(&mut in_src, &mut at);
    }
    let (direction, mut fields, records) = roles(*in_dst, in_src);
    if in_dst.dst != size as isize || fields.extent > MAX_FIELDS || records.extent * size < MIN_ROW_BYTES {
        return false;
    }
    let (room, mut rows) = (&mut Dims::new(), ArrayVec::<isize, MAX_FIELDS>::new());
    let outer = job.list_in(room);
    outer.remove(1 + place);
    outer.remove(0);

    // Further loops may lie inside a record, as the two pixels of a pixel shuffle do.
    let (rows_side, records_side) = (direction.rows_side(), direction.rows_side().other());
    rows.extend((0..fields.extent as isize).map(|field| field * rows_side.stride(&fields)));
    while let span = records_side.stride(&fields) * fields.extent as isize
        && span < records_side.stride(&records)
        && let Some(place) =
            outer.iter().position(|dim| records_side.stride(dim) == span && dim.extent <= MAX_FIELDS / fields.extent)
    {
        let dim = outer.remove(place);
        repeat_offsets(&mut rows, dim.extent, rows_side.stride(&dim));
        fields.extent = rows.len();
    }
    let Some(interleaving) = Interleaving::find(direction, size, fields, records, machine) else { return false };
    // Short steps go first, on either side, so that consecutive copies are neighbours on both.
    outer.sort_unstable_by_key(|dim| dim.src.unsigned_abs().min(dim.dst.unsigned_abs()));
    // SAFETY: the fields, the records and `outer` are the loops of the valid job.
    unsafe { interleaving.copy_listed(at, &rows, records.extent, outer) };
    true
}
