//! The back end for AArch64: NEON, which every such target with an operating system has.

mod pair;
mod quad;
mod structured;

use super::portable::Portable;
use crate::kernel::simd::backend::Backend;
use crate::kernel::simd::exchange::{self, ExchangeKernel};
use crate::kernel::simd::records::{Format, RecordKernel};
use crate::kernel::simd::rows::{self, Rows};
use crate::kernel::simd::shuffle::{self, ShuffleKernel};
use crate::kernel::simd::tile::Kernel;
use crate::kernel::simd::{exchange_bytes, interleave, long_records, pixels, transpose, two_steps, wide};
use pair::Pair;
use quad::Quad;

/// Best first.
#[inline]
pub fn backends() -> &'static [&'static dyn Backend] {
    // As a constant, this would make each user's crate compile some of the kernels again.
    static ALL: [&dyn Backend; 2] = [&Neon, &Portable];
    &ALL
}

/// It does not stream: these cores notice whole lines being written, and skip reading them.
#[derive(Debug)]
struct Neon;

impl Backend for Neon {
    fn tile_kernel(&self, size: usize, src_rows: usize, dst_rows: usize) -> Option<Kernel> {
        let widest = match size {
            // A block of bytes in pairs would leave no register to work in.
            1 => None,
            3 => Some(pixels::kernel::<Pair>()),
            17.. => wide::kernel_in::<Pair>(size),
            _ => transpose::two_lane_kernel::<Pair>(size),
        };
        let kernels = widest.iter().chain(transpose::one_lane_kernels::<Quad>(size));
        kernels.copied().find(|kernel| kernel.fits(src_rows, dst_rows))
    }

    fn collision_kernel(&self, size: usize, _shortest_side: usize, _src_pitch: isize) -> Option<Kernel> {
        two_steps::kernel::<Pair>(size)
    }

    fn record_kernel(&self, format: Format) -> Option<RecordKernel> {
        // Sixteen rows of bytes in pairs would leave no register to work in.
        let in_quads = structured::kernel(format).or_else(|| long_records::byte_kernel::<Quad>(format));
        in_quads.or_else(|| interleave::kernel::<Pair>(format))
    }

    fn shuffle_kernel(&self) -> Option<ShuffleKernel> {
        Some(shuffle::kernel::<Pair>())
    }

    fn exchange_kernel(&self, size: usize, pitches: Option<[isize; 2]>) -> Option<ExchangeKernel> {
        let pitch = pitches.map_or(0, |[_, pitch]| pitch);
        exchange_bytes::kernel::<Pair>(size, pitches).or_else(|| exchange::kernel::<Pair>(size, pitch))
    }

    unsafe fn write_rows(&self, rows: &Rows) {
        // SAFETY: the caller promises valid rows, and the target has NEON.
        unsafe { rows::write_in::<Pair>(rows) }
    }
}
