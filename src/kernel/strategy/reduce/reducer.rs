//! What the code that is compiled for a reduction's closures provides.

use crate::walk::Loop;

/// Elements of either side have at least one byte, and no more than this.
pub const LARGEST_ELEMENT: usize = 64;

/// [`Reducer::add_in_turns`] takes this many rows at a time, and is accurate for rows of up to [`LONGEST_ROW`] elements.
pub const ROWS_IN_TURNS: usize = 4;
pub const LONGEST_ROW: usize = 32 << 10;
/// It is fastest where a row is a multiple of this.
pub const LANES: usize = 8;

/// How many totals of this size it usually keeps side by side for each row.
pub const fn lanes_for(total_size: usize) -> usize {
    if total_size <= 2 { 2 * LANES } else { LANES }
}

/// [`Reducer::add_short_rows`] has loops of its own for adjoining rows of up to this many elements.
pub const MOST_FIELDS: usize = 4;

/// A row of fewer elements does not repay adding up a vector's lanes, and goes to [`Reducer::add_short_rows`].
pub const SHORT_ROW: usize = 28;

/// A shorter row does not repay adding up more lanes: those of the widest registers, the extra ones that go with
/// prefetching, or four sets for a lone row.
pub const WIDE_ROW: usize = 384;

/// [`Reducer::add_rows`] holds the totals of shorter rows in registers, up to a `PIECE` of them at a time.
pub const LONG_ROW: usize = 128;
pub const PIECE: usize = 16;

/// Evenly spaced rows, but for a `gap` of so many bytes after each of their first three quarters. Any that are left over
/// follow the last quarter. The gap is 0 unless the rows have [`LONG_ROW`] elements or more.
#[derive(Clone, Copy)]
pub struct Quarters {
    pub rows: Loop<1>,
    pub gap: isize,
}

impl From<Loop<1>> for Quarters {
    fn from(rows: Loop<1>) -> Self {
        Self { rows, gap: 0 }
    }
}

/// Totals that are about to be added to.
#[derive(Clone, Copy)]
pub struct Totals {
    pub start: *mut u8,
    /// Whether they are not initialised yet, and count as the identity. To clear them first would be a quarter of the work,
    /// where each has only a few addends.
    pub are_blank: bool,
}

impl Totals {
    #[inline(always)]
    pub fn blank(start: *mut u8) -> Self {
        Self { start, are_blank: true }
    }

    #[inline(always)]
    pub fn begun(start: *mut u8) -> Self {
        Self { start, are_blank: false }
    }

    #[inline(always)]
    pub fn offset(self, bytes: isize) -> Self {
        Self { start: self.start.wrapping_offset(bytes), ..self }
    }

    /// Clears `len` of them if they are blank, and returns their start.
    ///
    /// # Safety
    ///
    /// That of [`Reducer::clear`].
    #[inline(always)]
    pub unsafe fn initialised(self, len: usize, reducer: &mut (impl Reducer + ?Sized)) -> *mut u8 {
        if self.are_blank {
            // SAFETY: the caller promises room for these totals.
            unsafe { reducer.clear(self.start, len) };
        }
        self.start
    }
}

/// The innermost loops of a reduction. To *add* is to map and combine, whatever those are.
///
/// # Safety
///
/// For each method: `totals` are aligned, may be written, and overlap nothing else. They are initialised, unless they are
/// blank or the method sets them. Either way it leaves them initialised, even if it gets no rows.
/// All elements and other totals are aligned, and a row has no gaps.
/// It has `len` elements, where a method takes that. Strides count bytes.
pub trait Reducer {
    /// From now on, [`add_rows`](Self::add_rows) and [`add_in_turns`](Self::add_in_turns) prefetch this many bytes from
    /// each element. With 0, as at first, they do not.
    fn set_lead(&mut self, lead: isize);

    /// Sets `len` totals to the identity.
    unsafe fn clear(&mut self, totals: *mut u8, len: usize);

    /// Combines `len` totals with as many `others`.
    unsafe fn merge(&mut self, totals: *mut u8, others: *const u8, len: usize);

    /// Adds element `i` of each row to total `i`, at each step of `batch`, which has totals of its own. Their stride comes first.
    unsafe fn add_rows(&mut self, totals: Totals, src: *const u8, len: usize, rows: Quarters, batch: Loop<2>);

    /// At each of the `steps`, adds all of each of [`ROWS_IN_TURNS`] rows to its total. Those are `apart` by these strides.
    /// The totals' strides come first, and may be 0.
    unsafe fn add_in_turns(&mut self, totals: *mut u8, src: *const u8, len: usize, apart: [isize; 2], steps: Loop<2>);

    /// Adds all of row `i` to total `i`. It suits many rows of a few elements.
    unsafe fn add_short_rows(&mut self, totals: Totals, src: *const u8, len: usize, rows: Loop<1>);

    /// Takes rows of `chunks` times four elements, at least four, and sets four totals for each: one for each place in
    /// a chunk. The number of rows is a multiple of [`ROWS_IN_TURNS`].
    unsafe fn total_by_place(&mut self, totals: *mut u8, src: *const u8, chunks: usize, rows: Loop<1>);

    /// Sets each of `len` totals to the combination of two neighbours among the `2 * len` initialised ones at `pairs`.
    unsafe fn halve(&mut self, totals: *mut u8, pairs: *const u8, len: usize);

    /// Adds all of each of the `rows` to its total, one element at a time, and so takes a `row` with gaps. The totals'
    /// stride comes first. It may be 0.
    unsafe fn add_one_by_one(&mut self, totals: Totals, src: *const u8, row: Loop<1>, rows: Loop<2>);

    /// Adds all of one row to one total, reading it from start to end. That is accurate for up to [`LONGEST_ROW`] elements.
    unsafe fn add_row(&mut self, total: *mut u8, src: *const u8, len: usize);
}
