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

/// A job that repeats one [`Records`] copy.
pub struct Narrow<'a> {
    at: Pointers,
    format: Format,
    fields: Dim,
    count: usize,
    outer: &'a [Dim],
    kernel: RecordKernel,
}

impl<'a> Narrow<'a> {
    /// Finds a short loop over fields that has a record kernel. If there is none, `job` is left as it was.
    pub fn find(job: &'a mut Job, machine: Machine) -> Option<Self> {
        let size = job.size;
        let unit = |stride: isize| stride.unsigned_abs() == size;
        let in_dst = *job.dims.first().filter(|dim| unit(dim.dst))?;
        let place = 1 + job.dims[1..].iter().position(|dim| unit(dim.src))?;
        let mut in_src = job.dims[place];
        let mut at = job.at;
        if in_src.src < 0 {
            reverse(&mut in_src, &mut at);
        }

        let (direction, fields, count, record_stride) = if in_dst.extent <= in_src.extent {
            (Direction::Interleave, in_dst, in_src.extent, in_src.dst)
        } else {
            (Direction::Deinterleave, in_src, in_dst.extent, in_dst.src)
        };
        let slots = usize::try_from(record_stride).ok().filter(|stride| stride.is_multiple_of(size))? / size;
        let most_slots = if direction == Direction::Interleave { fields.extent } else { 2 * fields.extent - 1 };
        if !(fields.extent..=most_slots).contains(&slots) || count * size < MIN_ROW_BYTES || slots > MAX_FIELDS {
            return None;
        }
        let format = Format { direction, size, fields: fields.extent, slots };
        let kernel = machine.backend.record_kernel(format)?;

        job.dims.copy_within(1..place, 2);
        // Short steps go first, on either side, so that consecutive copies are neighbours on both.
        job.dims[2..].sort_unstable_by_key(|dim| dim.src.unsigned_abs().min(dim.dst.unsigned_abs()));
        Some(Self { at, format, fields, count, outer: &job.dims[2..], kernel })
    }

    /// # Safety
    ///
    /// The job is a valid copy.
    pub unsafe fn copy(&self) {
        let row_stride = match self.format.direction {
            Direction::Interleave => self.fields.src,
            Direction::Deinterleave => self.fields.dst,
        };
        let mut rows = [0; MAX_FIELDS];
        let rows = &mut rows[..self.fields.extent];
        for (field, row) in rows.iter_mut().enumerate() {
            *row = field as isize * row_stride;
        }
        let (&batch, outer) = self.outer.split_first().unwrap_or((&Dim::ONCE, &[]));
        walk(self.at, outer, &mut |at| {
            let records = Records { at, format: self.format, rows, count: self.count, batch };
            // SAFETY: this is a part of the job, in the form that the kernel was chosen for.
            unsafe { (self.kernel)(&records) }
        });
    }
}
