//! The strategy for a few long rows on one side, and short records on the other.
//!
//! Colour planes and RGB pixels are the usual example. A record is too short to fill a vector, so
//! a square transpose does not apply.

use super::job::Job;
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

/// A job that repeats one [`Interleaving`].
pub struct Narrow<'a> {
    at: Pointers,
    interleaving: Interleaving,
    count: usize,
    outer: &'a [Dim],
}

impl<'a> Narrow<'a> {
    /// Finds a short loop over fields that has a record kernel. If there is none, `job` is left as it was.
    pub fn find(job: &'a mut Job, machine: Machine) -> Option<Self> {
        let size = job.size;
        let in_dst = *job.dims.first().filter(|dim| dim.dst == size as isize)?;
        let stepping_by = |bytes: usize| job.dims[1..].iter().position(|dim| dim.src.unsigned_abs() == bytes);
        let place = 1 + stepping_by(size).or_else(|| stepping_by(2 * size))?;
        let mut in_src = job.dims[place];
        let mut at = job.at;
        if in_src.src < 0 {
            reverse(&mut in_src, &mut at);
        }

        let (direction, fields, records) = roles(in_dst, in_src);
        let interleaving = Interleaving::find(direction, size, fields, records, machine)?;

        job.dims.copy_within(1..place, 2);
        // Short steps go first, on either side, so that consecutive copies are neighbours on both.
        job.dims[2..].sort_unstable_by_key(|dim| dim.src.unsigned_abs().min(dim.dst.unsigned_abs()));
        Some(Self { at, interleaving, count: records.extent, outer: &job.dims[2..] })
    }

    /// # Safety
    ///
    /// The job is a valid copy.
    pub unsafe fn copy(&self) {
        // SAFETY: the caller vouches for the job, which is the copy that the kernel was found for.
        unsafe { self.interleaving.copy(self.at, self.count, self.outer) }
    }
}
