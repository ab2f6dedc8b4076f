//! The strategy for narrow modes: a few long rows on one side, and packed records on the other.
//!
//! Colour planes and RGB pixels are the usual example. A record is too short to fill a vector, so
//! a square transpose does not apply.

use super::axes::{Nest, Pointers, Side, reverse, walk};
use super::element::{Class, for_size};
use super::machine::Machine;
use super::{Axis, portable};

/// The most fields that any kernel takes.
const MAX_FIELDS: usize = 32;

/// Shorter rows would be spent mostly in a kernel's set-up and scalar tail.
const MIN_ROW_BYTES: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    /// From rows to records.
    Interleave,
    /// From records to rows.
    Deinterleave,
}

/// A copy between rows and records: element `i` of row `f` is field `f` of record `i`. Neither
/// the rows nor the sequence of records has gaps.
#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    pub at: Pointers,
    /// Bytes in an element.
    pub size: usize,
    /// Where each row starts, from the pointer on the rows' side.
    pub rows: &'a [isize],
    /// The number of records: enough for each row to have `MIN_ROW_BYTES`.
    pub count: usize,
    /// The whole copy is repeated along this axis, so that a kernel is set up only once.
    pub batch: Axis,
}

impl Records<'_> {
    /// Where each copy of the batch starts.
    #[inline(always)]
    pub fn starts(&self) -> impl Iterator<Item = Pointers> + use<> {
        let Self { at, batch, .. } = *self;
        (0..batch.extent).map(move |step| at.along(&batch, step))
    }

    /// Copies, one element at a time, what lies past the first `done` bytes of each row.
    ///
    /// # Safety
    ///
    /// `at` is one of the starts, the copy in `direction` is valid, and `done` is a whole number
    /// of elements.
    #[allow(dead_code, reason = "only some targets have vector kernels")]
    #[inline(always)]
    pub unsafe fn copy_tail(&self, at: Pointers, done: usize, direction: Direction) {
        if done < self.count * self.size {
            let rows_side = if direction == Direction::Interleave { Side::Src } else { Side::Dst };
            // SAFETY: the same conditions, with the kernel for this size.
            unsafe { for_size!(copy_fields, self.size)(self, at, done, rows_side) }
        }
    }
}

/// # Safety
///
/// As for [`Records::copy_tail`], and the element size is in class `C`.
unsafe fn copy_fields<C: Class>(records: &Records, at: Pointers, mut done: usize, rows_side: Side) {
    let Records { size, rows, count, .. } = *records;
    while done < count * size {
        for (field, row) in rows.iter().enumerate() {
            let (src, dst) = rows_side.first((row + done as isize, (done * rows.len() + field * size) as isize));
            // SAFETY: this is one field of one record, and its place in a row.
            unsafe { C::copy(at.offset(dst, src), size) };
        }
        done += size;
    }
}

/// A nest that repeats one [`Records`] copy.
pub(super) struct Narrow<'a> {
    at: Pointers,
    size: usize,
    fields: Axis,
    direction: Direction,
    count: usize,
    outer: &'a [Axis],
    /// Made for this direction, size and number of fields.
    kernel: unsafe fn(&Records),
}

impl<'a> Narrow<'a> {
    /// Finds a narrow mode that has a kernel. If there is none, `nest` is left as it was.
    pub fn find(nest: &'a mut Nest, machine: Machine) -> Option<Self> {
        let size = nest.size;
        let unit = |stride: isize| stride.unsigned_abs() == size;
        let in_dst = *nest.axes.first().filter(|axis| unit(axis.dst))?;
        let place = 1 + nest.axes[1..].iter().position(|axis| unit(axis.src))?;
        let mut in_src = nest.axes[place];
        let mut at = nest.at;
        if in_src.src < 0 {
            reverse(&mut in_src, &mut at);
        }

        let (direction, fields, count, record_stride) = if in_dst.extent <= in_src.extent {
            (Direction::Interleave, in_dst, in_src.extent, in_src.dst)
        } else {
            (Direction::Deinterleave, in_src, in_dst.extent, in_dst.src)
        };
        let packed = record_stride == (fields.extent * size) as isize;
        if !packed || count * size < MIN_ROW_BYTES || fields.extent > MAX_FIELDS {
            return None;
        }
        let kernel = match machine.simd {
            Some(simd) => simd.narrow_kernel(direction, size, fields.extent),
            None => None,
        };
        let kernel = kernel.or_else(|| portable::narrow_kernel(direction, size, fields.extent))?;

        nest.axes.copy_within(1..place, 2);
        // Short steps go first, on either side, so that consecutive copies are neighbours on both.
        nest.axes[2..].sort_unstable_by_key(|axis| axis.src.unsigned_abs().min(axis.dst.unsigned_abs()));
        Some(Self { at, size, fields, direction, count, outer: &nest.axes[2..], kernel })
    }

    /// # Safety
    ///
    /// The nest is a valid copy, and the processor is as `find` was told.
    pub unsafe fn copy(&self) {
        let row_stride = match self.direction {
            Direction::Interleave => self.fields.src,
            Direction::Deinterleave => self.fields.dst,
        };
        let mut rows = [0; MAX_FIELDS];
        let rows = &mut rows[..self.fields.extent];
        for (field, row) in rows.iter_mut().enumerate() {
            *row = field as isize * row_stride;
        }
        let (&batch, outer) = self.outer.split_first().unwrap_or((&Axis::ONCE, &[]));
        walk(self.at, outer, &mut |at| {
            let (size, count) = (self.size, self.count);
            let records = Records { at, size, rows, count, batch };
            // SAFETY: this is a part of the nest, in the form that the kernel was chosen for.
            unsafe { (self.kernel)(&records) }
        });
    }
}
