//! The tile kernel for elements of 3 bytes: widen to 4, transpose, and narrow again.

use core::marker::PhantomData;

use super::blocks::{Block, kernel_in};
use super::spacing::Band;
use super::tile::Kernel;
use super::vector::{TwoLanes, interleave_lanes};

pub fn kernel<V: TwoLanes>() -> Kernel {
    kernel_in::<V, Pixels<V>, 8, 4>()
}

struct Pixels<V>(PhantomData<V>);

impl<V: TwoLanes> Block<8, 4> for Pixels<V> {
    const SIZE: usize = 3;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        // SAFETY: a source row of the block has four pixels, and a destination row eight.
        unsafe {
            let mut block = [V::UNINIT; 4];
            for row in &mut block {
                let (base, low, high) = src.next_pair(4);
                *row = V::load_pixels(base, low, high);
            }
            for row in interleave_lanes(block, 4) {
                row.store_pixels(dst.next_row());
            }
        }
    }
}
