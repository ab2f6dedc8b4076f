//! The AVX2 tile kernel for elements of 3 bytes: widen to 4, transpose, and narrow again.

use core::ptr;

use super::vector::{LANE, Vector, interleave_lanes};
use super::ymm::Ymm;
use crate::kernel::blocks::{Block, cover_by_spacing};
use crate::kernel::spacing::Band;
use crate::kernel::tile::{Kernel, Tile};

pub(super) const KERNEL: Kernel = Kernel::new(cover_avx2, 8, 4);

/// Spreads four pixels, as `load_twelves` leaves them, to 4 bytes each.
const WIDEN: Ymm = Ymm::splat([0, 1, 2, 0, 3, 4, 5, 0, 10, 11, 12, 0, 13, 14, 15, 0]);

/// Packs four widened pixels into the first 12 bytes of their lane.
const NARROW: Ymm = Ymm::splat([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);

/// Closes the gap between the two lanes' 12 bytes.
const JOIN: [u32; 8] = [0, 1, 2, 4, 5, 6, 0, 0];

/// # Safety
///
/// As for [`cover_by_spacing`].
#[target_feature(enable = "avx2")]
unsafe fn cover_avx2(tile: &Tile) {
    // SAFETY: the same conditions.
    unsafe { cover_by_spacing::<Pixels, 8, 4>(tile) }
}

struct Pixels;

impl Block<8, 4> for Pixels {
    const SIZE: usize = 3;

    #[inline(always)]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        // SAFETY: a source row of the block has 12 bytes, and a destination row a lane and 8 more.
        unsafe {
            let mut block = [Ymm::UNINIT; 4];
            for row in &mut block {
                let (base, low, high) = src.next_pair(4);
                *row = Ymm::load_twelves(base, low, high).shuffle(WIDEN);
            }
            for row in interleave_lanes(block, 4) {
                let pixels = row.shuffle(NARROW).permute(JOIN);
                let (dst, rest) = (dst.next_row(), pixels.lane::<1>());
                pixels.lane::<0>().store(dst);
                ptr::copy_nonoverlapping((&raw const rest).cast(), dst.add(LANE), 8);
            }
        }
    }
}
