//! Zipping a *band* of a few rows into a row of *words*, each of which has the elements of one column.
//!
//! What is left of a transpose then has fewer rows, and larger elements.

use super::spacing::Band;
use super::vector::{LANE, Vector, interleave_lanes};

/// Makes a row of words from `BAND` rows, whose elements have `size` bytes. Its lanes lie as [`place_of_lane`] says.
///
/// # Safety
///
/// Each row has this many registers, `words` has room for `BAND` times as many, and the processor has `V`.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn zip_band<V: Vector, const BAND: usize>(from: impl Band, words: *mut u8, registers: usize, size: usize) {
    for step in 0..registers {
        let (mut from, mut rows) = (from.shifted(step * V::BYTES), [V::UNINIT; BAND]);
        // SAFETY: `step < registers`, and the caller promises that many in each row, and room for them in `words`.
        unsafe {
            for row in &mut rows {
                *row = V::load(from.next_row());
            }
            for (index, zipped) in interleave_lanes(rows, size).iter().enumerate() {
                zipped.store(words.add((step * BAND + index) * V::BYTES));
            }
        }
    }
}

/// The offset in a row of words of its `number`-th lane, counted in column order. Zips stay within lanes, so the
/// first `BAND` registers hold as many lanes in their low halves, and the next lanes in any high halves.
#[cfg_attr(optimised, inline(always))]
pub fn place_of_lane<V: Vector, const BAND: usize>(number: usize) -> usize {
    let (step, lane, register) = (number / (V::LANES * BAND), number / BAND % V::LANES, number % BAND);
    (step * BAND + register) * V::BYTES + lane * LANE
}
