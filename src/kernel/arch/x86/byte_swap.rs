//! Exchanging a matrix of bytes with the transpose of another, in AVX-512's registers.
//!
//! Those hold a block of each matrix at once, two rows to a register, where AVX2 needs a buffer.

use core::arch::x86_64::_mm512_setr_epi64;
use core::mem::{replace, transmute};

use super::ymm::Ymm;
use super::zmm::Zmm;
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::exchange::ExchangeKernel;
use crate::kernel::simd::spacing::{Band, Even, Spacing};
use crate::kernel::simd::transpose::load_interleaved;
use crate::kernel::simd::vector::{LANE, Vector, interleave_lanes};

/// Rows in a square block of bytes, and bytes in each row.
const SIDE: usize = 2 * LANE;

/// Rows of each matrix in a tile. The second matrix then keeps half of the nearest cache in use.
const MOST_ROWS: [usize; 2] = [512, 256];

/// Returns `None` where the rows of either matrix would evict one another, and for the pitches of 0 that an edge has.
pub fn kernel(pitches: [isize; 2]) -> Option<ExchangeKernel> {
    let suits = pitches != [0; 2] && pitches.iter().all(|&pitch| is_spread(pitch, WAYS));
    suits.then_some(ExchangeKernel { swap: exchange_bytes, grain: SIDE, most_rows: MOST_ROWS })
}

/// # Safety
///
/// That of [`ExchangeKernel::swap`], for single bytes and a grain of [`SIDE`].
#[target_feature(enable = "avx512bw")]
unsafe fn exchange_bytes(a: Even, b: Even) {
    for i in (0..a.count).step_by(SIDE) {
        for j in (0..b.count).step_by(SIDE) {
            // SAFETY: both counts are multiples of `SIDE`, so each block lies in its matrix. Each row is read before it is written.
            unsafe {
                let (mut a_rows, mut b_rows) = (a.band::<SIDE>(i, j), b.band::<SIDE>(j, i));
                let mut block = load_interleaved::<Zmm, LANE>(&mut { b_rows }, LANE, 1);
                for rows in &mut block {
                    let pair @ (base, low, high) = a_rows.next_pair(LANE);
                    store_transposed(replace(rows, Zmm::load_lanes(base, low, high)), pair);
                }
                for rows in interleave_lanes(block, 1) {
                    store_transposed(rows, b_rows.next_pair(LANE));
                }
            }
        }
    }
}

/// Swaps the middle lanes, which moves each transposed quarter of a block to its place, and stores the two rows.
///
/// # Safety
///
/// There are [`SIDE`] writable bytes at both offsets from the base.
#[inline]
#[target_feature(enable = "avx512bw")]
unsafe fn store_transposed(rows: Zmm, (base, low, high): (*mut u8, isize, isize)) {
    // SAFETY: the sizes are equal, and a register takes any bytes. The caller promises the rows.
    unsafe {
        let [first, second] = transmute::<Zmm, [Ymm; 2]>(rows.pick(rows, _mm512_setr_epi64(0, 1, 4, 5, 2, 3, 6, 7)));
        first.store(base.offset(low));
        second.store(base.offset(high));
    }
}
