//! AVX2's registers, of two lanes.

use core::arch::asm;
use core::arch::x86_64::{__m128i, __m256i, _mm256_broadcastsi128_si256};
use core::mem::{MaybeUninit, transmute};
use core::ptr;

use super::xmm::Xmm;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::streaming::Streams;
use crate::kernel::simd::vector::{LANE, TwoLanes, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm(pub(super) MaybeUninit<__m256i>);

/// An AVX2 instruction on two registers.
macro_rules! avx {
    ($op:literal, $a:expr, $b:expr $(, $immediate:literal)?) => {{
        let out;
        asm!(
            concat!($op, " {}, {}, {}" $(, ", ", $immediate)?),
            lateout(ymm_reg) out,
            in(ymm_reg) $a.0,
            in(ymm_reg) $b.0,
            options(pure, nomem, nostack, preserves_flags),
        );
        Ymm(out)
    }};
}

impl Vector for Ymm {
    const LANES: usize = 2;
    const UNINIT: Self = Self(MaybeUninit::uninit());

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn enter(code: impl FnOnce()) {
        code();
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self {
        let out;
        // SAFETY: both addresses are valid for a lane.
        unsafe {
            asm!(
                "vmovdqu {out:x}, [{base} + {low}]",
                "vinserti128 {out}, {out}, [{base} + {high}], 1",
                out = out(ymm_reg) out,
                base = in(reg) base,
                low = in(reg) low,
                high = in(reg) high,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe {
            match unit {
                1 => (avx!("vpunpcklbw", a, b), avx!("vpunpckhbw", a, b)),
                2 => (avx!("vpunpcklwd", a, b), avx!("vpunpckhwd", a, b)),
                4 => (avx!("vpunpckldq", a, b), avx!("vpunpckhdq", a, b)),
                _ => (avx!("vpunpcklqdq", a, b), avx!("vpunpckhqdq", a, b)),
            }
        }
    }
}

impl TwoLanes for Ymm {
    type Lane = Xmm;

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn shuffle(self, order: [u8; LANE]) -> Self {
        // SAFETY: the sizes are equal, and the instruction only rearranges a register.
        unsafe {
            avx!(
                "vpshufb",
                self,
                Self(MaybeUninit::new(_mm256_broadcastsi128_si256(transmute::<[u8; LANE], __m128i>(order))))
            )
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn overlay(self, other: Self) -> Self {
        // SAFETY: this only combines registers.
        unsafe { avx!("vpor", self, other) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn zip_lanes(self, other: Self) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe { (avx!("vperm2i128", a, b, 0x20), avx!("vperm2i128", a, b, 0x31)) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn lanes(self) -> [Xmm; 2] {
        // SAFETY: the sizes are equal, and a register takes any bytes.
        unsafe { transmute(self) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn load_pixels(base: *const u8, low: isize, high: isize) -> Self {
        let out;
        // SAFETY: each lane takes the first and the last 8 of its 12 bytes.
        unsafe {
            asm!(
                "vmovq {out:x}, [{base} + {low}]",
                "vmovhps {out:x}, {out:x}, [{base} + {low} + 4]",
                "vmovq {upper}, [{base} + {high}]",
                "vmovhps {upper}, {upper}, [{base} + {high} + 4]",
                "vinserti128 {out}, {out}, {upper}, 1",
                out = out(ymm_reg) out,
                upper = out(xmm_reg) _,
                base = in(reg) base,
                low = in(reg) low,
                high = in(reg) high,
                options(pure, readonly, nostack, preserves_flags),
            );
            Self(out).shuffle([0, 1, 2, 0, 3, 4, 5, 0, 10, 11, 12, 0, 13, 14, 15, 0])
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn store_pixels(self, dst: *mut u8) {
        // SAFETY: each lane is packed into its first 12 bytes, and then the gap between those is
        // closed. `dst` has room for a lane and 8 more bytes.
        unsafe {
            let packed = self.shuffle([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
            let [first, rest] = avx!("vpermd", transmute::<[u32; 8], Self>([0, 1, 2, 4, 5, 6, 0, 0]), packed).lanes();
            first.store(dst);
            ptr::copy_nonoverlapping((&raw const rest).cast(), dst.add(LANE), 8);
        }
    }
}

impl Streams for Ymm {
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn stream_line(Pointers { dst, src }: Pointers) {
        // SAFETY: both sides are valid for a line, and `dst` is aligned.
        unsafe {
            asm!(
                "vmovntdq [{dst}], {}",
                "vmovntdq [{dst} + 32], {}",
                in(ymm_reg) Self::load(src).0,
                in(ymm_reg) Self::load(src.add(32)).0,
                dst = in(reg) dst,
                options(nostack, preserves_flags),
            );
        }
    }

    fn fence() {
        Xmm::fence();
    }
}
