//! The AVX2 tile kernel for elements of 3 bytes: widen to 4, transpose, and narrow again.

use core::ptr;

use super::vector::{LANE, Vector, interleave_lanes};
use super::ymm::Ymm;
use crate::kernel::axes::Pointers;
use crate::kernel::blocks::{Block, cover};
use crate::kernel::tile::{Kernel, Tile};

pub(super) const KERNEL: Kernel = Kernel { copy: cover_avx2, src_rows: 8, dst_rows: 4 };

/// Spreads four pixels, as `load_twelves` leaves them, to 4 bytes each.
const WIDEN: Ymm = Ymm::splat([0, 1, 2, 0, 3, 4, 5, 0, 10, 11, 12, 0, 13, 14, 15, 0]);

/// Packs four widened pixels into the first 12 bytes of their lane.
const NARROW: Ymm = Ymm::splat([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);

/// Closes the gap between the two lanes' 12 bytes.
const JOIN: [u32; 8] = [0, 1, 2, 4, 5, 6, 0, 0];

/// # Safety
///
/// As for [`cover`].
#[target_feature(enable = "avx2")]
unsafe fn cover_avx2(tile: &Tile) {
    // SAFETY: the same conditions.
    unsafe { cover::<Pixels, 8, 4>(tile) }
}

struct Pixels;

impl Block<8, 4> for Pixels {
    const SIZE: usize = 3;

    #[inline(always)]
    unsafe fn copy(at: Pointers, src_rows: &[isize; 8], dst_rows: &[isize; 4]) {
        // SAFETY: a source row of the block has 12 bytes, and a destination row a lane and 8 more.
        unsafe {
            let mut block = [Ymm::UNINIT; 4];
            for row in 0..4 {
                block[row] = Ymm::load_twelves(at.src, src_rows[row], src_rows[row + 4]).shuffle(WIDEN);
            }
            block = interleave_lanes(block, 4);
            for row in 0..4 {
                let pixels = block[row].shuffle(NARROW).permute(JOIN);
                let (dst, rest) = (at.dst.offset(dst_rows[row]), pixels.lane::<1>());
                pixels.lane::<0>().store(dst);
                ptr::copy_nonoverlapping((&raw const rest).cast(), dst.add(LANE), 8);
            }
        }
    }
}
