//! The back ends for x86-64: SSE2, which every processor has, AVX2, and AVX2 with some kernels in AVX-512.

mod caches;
mod masked;
mod patches;
mod three_of_four;
mod wide_blocks;
mod wide_swap;
mod widths;
mod xmm;
mod ymm;
mod zmm;

use super::portable::Portable;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::bands::{self, BandKernel};
use crate::kernel::simd::cache::{Caches, LINE, PAGE, WAYS, is_spread, share_a_set};
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::exchange::{self, ExchangeKernel};
use crate::kernel::simd::records::{Format, RecordKernel};
use crate::kernel::simd::rows::{self, Rows};
use crate::kernel::simd::shuffle::{self, Gaps, MaskedKernel, ShuffleKernel};
use crate::kernel::simd::streaming::{self, StreamKernel, Streams};
use crate::kernel::simd::tile::Kernel;
use crate::kernel::simd::{exchange_bytes, interleave, pixels, riffle, transpose, two_steps, wide};
pub use caches::caches;
use widths::X86;
pub use widths::{assume_wide, in_wide, try_in_wide, try_in_widest};
use xmm::Xmm;
use ymm::Ymm;

/// Those that this processor has, best first.
#[inline]
pub fn backends() -> &'static [&'static dyn Backend] {
    // As constants, these would make each user's crate compile some of the kernels again.
    static ALL: [&dyn Backend; 4] = [&X86::Avx512, &X86::Avx2, &X86::Sse2, &Portable];
    static FIRST_AVX512: [&dyn Backend; 4] = [&X86::FirstAvx512, &X86::Avx2, &X86::Sse2, &Portable];
    match X86::Avx2.is_present() {
        true if X86::Avx512.is_present() => &ALL,
        true if X86::FirstAvx512.is_present() => &FIRST_AVX512,
        true => &ALL[1..],
        false => &ALL[2..],
    }
}

/// Copies to a whole cache line, past the caches.
///
/// # Safety
///
/// The copy is valid, its destination is aligned, and the processor has AVX2.
#[inline(always)]
pub unsafe fn stream_line(at: Pointers) {
    // SAFETY: the caller promises all that this needs.
    unsafe { Ymm::stream_line(at) }
}

/// [`transpose::columns_to_rows`].
///
/// # Safety
///
/// That of the function, and the processor has AVX2.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn transpose_block<T, const HEIGHT: usize>(rows: *mut T, columns: *mut T, step: isize) {
    // SAFETY: the caller promises all that this needs.
    unsafe { transpose::columns_to_rows::<Ymm, T, HEIGHT>(rows, columns, step) }
}

impl X86 {
    fn avx2(&self) -> bool {
        *self >= Self::Avx2
    }

    fn masks(&self) -> bool {
        *self >= Self::FirstAvx512
    }

    fn avx512(&self) -> bool {
        *self == Self::Avx512
    }
}

impl Backend for X86 {
    fn tile_kernel(&self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
        let widest = match size {
            _ if !self.avx2() => None,
            3 => Some(pixels::kernel::<Ymm>()),
            1 | 2 | 4 | 8 if self.avx512() => wide_blocks::kernel(size),
            17.. => wide::kernel_in::<Ymm>(size),
            _ => transpose::two_lane_kernel::<Ymm>(size),
        };
        let fits = |kernel: &Kernel| kernel.fits(src_rows, dst_rows);
        let few_rows = || transpose::few_rows_kernel::<Ymm>(size).filter(|_| self.avx2());
        let one_lane = || transpose::one_lane_kernels::<Xmm>(size).iter().copied().find(fits);
        widest.filter(fits).or_else(|| few_rows().filter(fits)).or_else(one_lane)
    }

    fn stores_whole_lines(&self) -> bool {
        self.avx512()
    }

    fn collision_kernel(&self, size: usize, shortest_side: usize, src_pitch: isize) -> Option<Kernel> {
        // The widest kernel reads sixteen rows of bytes at a time. That is too many for one set of eight ways, as on Zen 4.
        let is_crowded = || size == 1 && share_a_set(src_pitch) && caches().first <= Caches::TYPICAL.first;
        let gains = self.avx512() && shortest_side * size >= LINE && !is_crowded();
        patches::copy_kernel(size).filter(|_| gains).or_else(|| two_steps::kernel::<Ymm>(size).filter(|_| self.avx2()))
    }

    fn band_kernel(&self, size: usize) -> Option<BandKernel> {
        bands::kernel::<Ymm>(size).filter(|_| self.avx2())
    }

    fn record_kernel(&self, format: Format) -> Option<RecordKernel> {
        let kernel = if self.avx2() { interleave::kernel::<Ymm>(format) } else { riffle::kernel::<Xmm>(format) };
        kernel.or_else(|| Portable.record_kernel(format))
    }

    fn masked_record_kernel(&self, format: Format) -> Option<RecordKernel> {
        masked::record_kernel(format).filter(|_| self.masks())
    }

    fn shuffle_kernel(&self) -> Option<ShuffleKernel> {
        self.avx2().then(shuffle::kernel::<Ymm>)
    }

    fn masked_shuffle_kernel(&self, gaps: Gaps) -> Option<MaskedKernel> {
        if self.masks() { Some(masked::SHUFFLE_KERNEL) } else { three_of_four::kernel(gaps).filter(|_| self.avx2()) }
    }

    fn exchange_kernel(&self, size: usize, pitches: Option<[isize; 2]>) -> Option<ExchangeKernel> {
        let pitch = pitches.map_or(0, |[_, pitch]| pitch);
        // Rows that collide exactly are as fast in AVX2, which needs no extra square to align them. But it does not
        // prefetch, and rows over a page apart mostly belong to a matrix that the caches do not hold.
        let suits_avx2 = pitch.unsigned_abs() <= PAGE && pitch.unsigned_abs().is_multiple_of(LINE);
        let gains = size == 1 || (!is_spread(pitch, 2 * WAYS) && !suits_avx2);
        let in_patches = || patches::exchange_kernel(size).filter(|_| self.avx512() && gains);
        let narrower =
            || if self.avx2() { exchange::kernel::<Ymm>(size, pitch) } else { exchange::kernel::<Xmm>(size, pitch) };
        let has_registers = self.avx512() || (self.masks() && size == 1);
        let in_registers = pitches.filter(|_| has_registers).and_then(|pitches| wide_swap::kernel(size, pitches));
        let in_squares = || exchange_bytes::kernel::<Ymm>(size, pitches).filter(|_| self.avx2());
        in_registers.or_else(in_patches).or_else(in_squares).or_else(narrower)
    }

    fn stream_kernel(&self) -> Option<StreamKernel> {
        // SAFETY: `backends` offers AVX2 only where it is present.
        Some(unsafe { if self.avx2() { streaming::kernel::<Ymm>() } else { streaming::kernel::<Xmm>() } })
    }

    fn has_wide_closures(&self) -> bool {
        self.avx2()
    }

    unsafe fn write_rows(&self, rows: &Rows) {
        // SAFETY: the caller promises valid rows, and `backends` offers AVX2 only where it is present.
        unsafe { if self.avx2() { rows::write_in::<Ymm>(rows) } else { rows::write_in::<Xmm>(rows) } }
    }
}
