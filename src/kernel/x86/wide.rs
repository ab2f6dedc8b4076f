//! The kernel for wide elements again, for the sizes at which AVX halves the number of moves.

use crate::kernel::element::{Class, UpToTwice};
use crate::kernel::tile::{Kernel, Tile};
use crate::kernel::wide::{copy_rows, kernel_of};

/// Elements of 32 bytes do better as two halves: an allocator aligns only to 16 bytes, so every
/// other whole store would cross a cache line.
pub(super) fn avx2_kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        17..=31 => copy_avx2::<UpToTwice<16>>,
        33..=64 => copy_avx2::<UpToTwice<32>>,
        65..=128 => copy_avx2::<UpToTwice<64>>,
        129..=256 => copy_avx2::<UpToTwice<128>>,
        _ => return None,
    };
    Some(kernel_of(copy, size))
}

/// # Safety
///
/// As for [`copy_rows`], and the processor has AVX2.
#[target_feature(enable = "avx2")]
unsafe fn copy_avx2<C: Class>(tile: &Tile) {
    // SAFETY: the same conditions.
    unsafe { copy_rows::<C>(tile) }
}
