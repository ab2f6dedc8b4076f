//! The x86-64 kernels, and the choice among them.

mod interleave;
mod pixels;
mod riffle;
mod rows;
mod shuffle;
mod transpose;
mod two_steps;
mod vector;
mod wide;
mod xmm;
mod ymm;

use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch, _mm_sfence};

use super::narrow::{Direction, Records};
use super::shuffled::ShuffleKernel;
use super::staged::{Lookahead, Rows};
use super::tile::Kernel;
use xmm::Xmm;

/// The target's vector instruction sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Simd {
    Sse2,
    Avx2,
}

impl Simd {
    /// The best set that this processor has.
    pub fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let avx2 = std::is_x86_feature_detected!("avx2");
        #[cfg(not(feature = "std"))]
        let avx2 = cfg!(target_feature = "avx2");
        Some(if avx2 { Self::Avx2 } else { Self::Sse2 })
    }

    /// Every set that this processor has.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        let wider = Self::detect().filter(|&best| best != Self::Sse2);
        [Self::Sse2].into_iter().chain(wider)
    }

    /// The widest kernel for rows without gaps that needs no more rows than these.
    pub fn tile_kernel(self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
        let avx2 = match (self, size) {
            (Self::Sse2, _) => None,
            (Self::Avx2, 3) => Some(pixels::KERNEL),
            (Self::Avx2, 17..) => wide::avx2_kernel(size),
            (Self::Avx2, _) => transpose::avx2_kernel(size),
        };
        let kernels = avx2.iter().chain(transpose::sse2_kernels(size));
        kernels.copied().find(|kernel| kernel.fits(src_rows, dst_rows))
    }

    /// A kernel that touches few rows at a time, for a size at which the widest one touches many.
    pub fn collision_kernel(self, size: usize) -> Option<Kernel> {
        two_steps::kernel(size).filter(|_| self == Self::Avx2)
    }

    /// A kernel for records of this many fields, if there is one that beats the portable kernels.
    pub fn narrow_kernel(self, direction: Direction, size: usize, fields: usize) -> Option<unsafe fn(&Records)> {
        match self {
            Self::Sse2 => riffle::kernel(direction, size, fields),
            Self::Avx2 => interleave::kernel(direction, size, fields),
        }
    }

    /// The kernel for shuffled records. SSE2 has no byte shuffle.
    pub fn shuffle_kernel(self) -> Option<ShuffleKernel> {
        (self == Self::Avx2).then_some(shuffle::shuffle_avx2)
    }

    /// Writes out staged rows. With `stream`, it bypasses the caches, which saves reading the
    /// destination before writing it, and prefetches through `ahead` meanwhile.
    ///
    /// # Safety
    ///
    /// The copy of each row is valid, and the processor has this instruction set. After streaming,
    /// `end_streaming` follows before the copy returns.
    pub unsafe fn write_rows(self, rows: &Rows, stream: bool, ahead: &mut Lookahead) {
        // SAFETY: the same conditions.
        unsafe {
            match (self, stream) {
                (Self::Sse2, false) => rows::write::<Xmm, false>(rows, ahead),
                (Self::Sse2, true) => rows::write::<Xmm, true>(rows, ahead),
                (Self::Avx2, false) => rows::write_avx2::<false>(rows, ahead),
                (Self::Avx2, true) => rows::write_avx2::<true>(rows, ahead),
            }
        }
    }

    /// Orders the streamed stores before all later ones, as other threads expect.
    pub fn end_streaming(self) {
        // SAFETY: this module is built only for targets with SSE.
        unsafe { _mm_sfence() }
    }
}

/// Starts loading a cache line.
#[inline(always)]
pub(super) fn prefetch(line: *const u8) {
    // SAFETY: the target has SSE, and a prefetch is only a hint, at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) }
}

/// The same pointer, with the compiler unable to see how it was computed.
#[inline(always)]
#[expect(clippy::pointers_in_nomem_asm_block, reason = "nothing is read through it")]
pub(super) fn opaque(mut pointer: *mut u8) -> *mut u8 {
    // SAFETY: there is no instruction.
    unsafe { core::arch::asm!("/* {} */", inout(reg) pointer, options(pure, nomem, nostack, preserves_flags)) };
    pointer
}
