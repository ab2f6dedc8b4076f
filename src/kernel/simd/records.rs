//! A copy between a few long rows and many short records, such as colour planes and RGB pixels.

use core::num::NonZero;

use super::dim::{Dim, Pointers, Side};
use super::element::{Class, for_size};

/// Shorter rows would be spent mostly in a kernel's set-up and scalar tail.
pub const MIN_ROW_BYTES: usize = 96;

/// What a kernel for records is chosen by.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub direction: Direction,
    /// Bytes in a field.
    pub size: usize,
    pub fields: usize,
    /// The distance between records, in fields: 4 for the RGB of RGBX pixels. It is either
    /// `2 * fields`, with a spare slot after each field, or less, with any spare slots last.
    pub slots: usize,
}

impl Format {
    /// The distance between a record's fields, in slots: 2 for the U and V of YUYV.
    #[inline(always)]
    pub fn spacing(self) -> usize {
        if self.slots == 2 * self.fields { 2 } else { 1 }
    }
}

/// # Safety
///
/// The copy is valid, and has the format that the kernel was chosen for. The processor has the
/// kernel's instructions, as it does for any that a back end returns.
pub type RecordKernel = unsafe fn(&Records);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// From rows to records.
    Interleave,
    /// From records to rows.
    Deinterleave,
}

impl Direction {
    #[inline(always)]
    pub fn rows_side(self) -> Side {
        if self == Self::Interleave { Side::Src } else { Side::Dst }
    }
}

/// A copy between rows and records: element `i` of row `f` is field `f` of record `i`. The rows
/// have no gaps.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub at: Pointers,
    pub format: Format,
    /// Where each row starts, from the pointer on the rows' side.
    pub rows: &'a [isize],
    /// The number of records: enough for each row to have `MIN_ROW_BYTES`.
    pub count: usize,
    /// The whole copy is repeated along these loops, so that a kernel is seldom set up, even where the first is short.
    pub batch: [Dim; 2],
}

impl Records<'_> {
    /// Where each copy of the batch starts.
    #[cfg_attr(optimised, inline(always))]
    pub fn starts(&self) -> impl Iterator<Item = Pointers> + use<> {
        let Self { at, batch: [inner, outer], .. } = *self;
        // `flat_map` would cost short rows a tenth of their time.
        let (mut first, mut step, mut left) = (at, 0, outer.extent);
        core::iter::from_fn(move || {
            if step == inner.extent {
                left = NonZero::new(left - 1)?.get();
                (first, step) = (first.along(&outer, 1), 0);
            }
            step += 1;
            Some(first.along(&inner, step - 1))
        })
    }

    /// The rows' offsets, with the first row standing in for each field that does not exist.
    #[cfg_attr(optimised, inline(always))]
    pub fn padded_rows<const N: usize>(&self) -> [isize; N] {
        core::array::from_fn(|field| *self.rows.get(field).unwrap_or(&self.rows[0]))
    }

    /// Copies, one element at a time, what lies past the first `done` bytes of each row.
    ///
    /// # Safety
    ///
    /// `at` is one of [`starts`](Self::starts), the copy is valid, and `done` is a whole number of elements.
    #[cfg_attr(optimised, inline(always))]
    pub unsafe fn copy_tail(&self, at: Pointers, done: usize) {
        if done < self.count * self.format.size {
            let rows_side = self.format.direction.rows_side();
            // SAFETY: `for_size!` picks the class of this size, and the caller vouches for the copy, `at` and `done`.
            unsafe { for_size!(copy_fields, self.format.size)(self, at, done, rows_side) }
        }
    }
}

/// # Safety
///
/// `at` starts a valid copy of the records, `done` is a whole number of elements, and their size is in class `C`.
unsafe fn copy_fields<C: Class>(records: &Records, at: Pointers, mut done: usize, rows_side: Side) {
    let Records { format: format @ Format { size, slots, .. }, rows, count, .. } = *records;
    let apart = format.spacing() * size;
    while done < count * size {
        for (field, row) in rows.iter().enumerate() {
            let (src, dst) = rows_side.first((row + done as isize, (done * slots + field * apart) as isize));
            // SAFETY: this is one field of one record, and its place in a row.
            unsafe { C::copy(at.offset(dst, src), size) };
        }
        done += size;
    }
}
