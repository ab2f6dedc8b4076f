//! Exchanging a matrix of 1- or 2-byte elements with the transpose of another, in AVX-512's registers.
//!
//! Those hold a square block of each matrix at once, two rows to a register.

use core::arch::x86_64::_mm512_setr_epi64;
use core::mem::{replace, transmute};

use super::ymm::Ymm;
use super::zmm::Zmm;
use crate::kernel::simd::cache::{SWEEP, WAYS, is_spread, period};
use crate::kernel::simd::exchange::{ExchangeKernel, ROW_BYTES};
use crate::kernel::simd::spacing::{Band, Even, Spacing};
use crate::kernel::simd::transpose::load_interleaved;
use crate::kernel::simd::vector::{LANE, Vector, interleave_lanes};

/// Returns `None` for larger elements, and where the rows of either matrix would evict one another.
pub fn kernel(size: usize, pitches: [isize; 2]) -> Option<ExchangeKernel> {
    let swap = match size {
        1 => exchange::<32, 16>,
        2 => exchange::<16, 8>,
        _ => return None,
    };
    let suits = pitches.iter().all(|&pitch| is_spread(pitch, WAYS));
    // A block crosses rows of the second matrix, and the next block of each is due only after all of them.
    let stay_cached = |&rows: &usize| period(pitches[1], rows / usize::from(WAYS) - 1).is_none();
    let crossed = || [4 * SWEEP, 2 * SWEEP].into_iter().find(stay_cached).unwrap_or(SWEEP);
    let grain = 2 * LANE / size;
    suits.then(|| ExchangeKernel { swap, grain, least_rows: grain, most_rows: [ROW_BYTES / size, crossed()] })
}

/// # Safety
///
/// That of [`ExchangeKernel::swap`], for elements of which `N` fill a lane, and a grain of `SIDE`.
#[target_feature(enable = "avx512bw")]
unsafe fn exchange<const SIDE: usize, const N: usize>(a: Even, b: Even) {
    const { assert!(SIDE == 2 * N) };
    let size = LANE / N;
    for i in (0..a.count).step_by(SIDE) {
        for j in (0..b.count).step_by(SIDE) {
            // SAFETY: both counts are multiples of the grain, so each block lies in its matrix. Each row is read before it is written.
            unsafe {
                let (mut a_rows, mut b_rows) = (a.band::<SIDE>(i, j * size), b.band::<SIDE>(j, i * size));
                let mut block = load_interleaved::<Zmm, N>(&mut { b_rows }, N, size);
                for rows in &mut block {
                    let pair @ (base, low, high) = a_rows.next_pair(N);
                    store_transposed(replace(rows, Zmm::load_lanes(base, low, high)), pair);
                }
                for rows in interleave_lanes(block, size) {
                    store_transposed(rows, b_rows.next_pair(N));
                }
            }
        }
    }
}

/// Swaps the middle lanes, which moves each transposed quarter of a block to its place, and stores the two rows.
///
/// # Safety
///
/// There are two writable lanes at both offsets from the base.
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
