//! The scalar tile kernel again, for the element sizes at which AVX halves the number of moves.

use crate::kernel::axes::Side;
use crate::kernel::element::{Class, Exactly, UpToTwice};
use crate::kernel::tile::{Kernel, Tile, sweep_bands};

pub(super) fn avx2_kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        32 => copy_avx2::<Exactly<32>>,
        33..=64 => copy_avx2::<UpToTwice<32>>,
        65..=128 => copy_avx2::<UpToTwice<64>>,
        129..=256 => copy_avx2::<UpToTwice<128>>,
        _ => return None,
    };
    Some(Kernel { copy, src_rows: 1, dst_rows: 1 })
}

/// # Safety
///
/// The tile is a valid copy, its element size is in class `C`, and the processor has AVX2.
#[target_feature(enable = "avx2")]
unsafe fn copy_avx2<C: Class>(tile: &Tile) {
    // SAFETY: the same conditions.
    unsafe { sweep_bands::<C>(*tile, Side::Dst) }
}
