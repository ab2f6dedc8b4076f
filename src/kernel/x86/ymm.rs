//! AVX2's registers, of two lanes.

use core::arch::asm;
use core::arch::x86_64::__m256i;
use core::mem::MaybeUninit;

use super::vector::{LANE, Vector};
use super::xmm::Xmm;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ymm(MaybeUninit<__m256i>);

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
    unsafe fn stream(self, dst: *mut u8) {
        // SAFETY: `dst` is valid and aligned.
        unsafe {
            asm!(
                "vmovntdq [{}], {}",
                in(reg) dst,
                in(ymm_reg) self.0,
                options(nostack, preserves_flags),
            );
        }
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

impl Ymm {
    /// The same bytes in both lanes.
    #[inline(always)]
    pub const fn splat(lane: [u8; LANE]) -> Self {
        // SAFETY: the sizes are equal, and a register takes any bytes.
        unsafe { core::mem::transmute([lane, lane]) }
    }

    /// Byte `i` of each lane becomes that lane's byte `order[i]`.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shuffle(self, order: Self) -> Self {
        // SAFETY: this only rearranges a register.
        unsafe { avx!("vpshufb", self, order) }
    }

    /// The low lanes of `self` and `other`, and their high lanes.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn zip_lanes(self, other: Self) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe { (avx!("vperm2i128", a, b, 0x20), avx!("vperm2i128", a, b, 0x31)) }
    }

    /// Piece `i` of four bytes becomes piece `order[i]`, from either lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn permute(self, order: [u32; 8]) -> Self {
        // SAFETY: the sizes are equal, and the instruction only rearranges a register.
        unsafe { avx!("vpermd", core::mem::transmute::<[u32; 8], Self>(order), self) }
    }

    /// The first and the last 8 bytes of the 12 at `base + low`, then those at `base + high`.
    ///
    /// # Safety
    ///
    /// Both addresses are valid for 12 bytes.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub unsafe fn load_twelves(base: *const u8, low: isize, high: isize) -> Self {
        let out;
        // SAFETY: each load lies within one of the two ranges.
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
        }
        Self(out)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn lane<const INDEX: usize>(self) -> Xmm {
        // SAFETY: the sizes are equal, and a register takes any bytes.
        unsafe { core::mem::transmute::<Self, [Xmm; 2]>(self)[INDEX] }
    }
}
