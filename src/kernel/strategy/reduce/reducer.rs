//! What the code that is compiled for a reduction's closures provides.

use crate::walk::Loop;

/// Elements of either side have at least one byte, and no more than this.
pub const LARGEST_ELEMENT: usize = 64;

/// [`Reducer::add_each_row`] is accurate for rows of up to this many elements.
pub const LONGEST_ROW: usize = 2048;

/// The innermost loops of a reduction. To *add* is to map and combine, whatever those are.
///
/// # Safety
///
/// For each method: `totals` are aligned, may be written, and overlap nothing else. Except for
/// `clear`, they are initialised. Each row has `len` aligned elements with no gaps. Strides count bytes.
pub trait Reducer {
    /// Sets `len` totals to the identity.
    unsafe fn clear(&mut self, totals: *mut u8, len: usize);

    /// Combines `len` totals with as many `others`.
    unsafe fn merge(&mut self, totals: *mut u8, others: *const u8, len: usize);

    /// Adds element `i` of each row to total `i`, at each step of `batch`. The totals' stride comes first.
    unsafe fn add_rows(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<1>, batch: Loop<2>);

    /// Adds all of each row to one total. The totals' stride comes first, and may be 0.
    unsafe fn add_each_row(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<2>);
}
