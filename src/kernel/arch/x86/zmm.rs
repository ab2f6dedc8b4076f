//! AVX-512's registers, of four lanes. Each half loads from a row of its own.
//!
//! The assembly is not `pure`, so it stays in order. The compiler would start a block with all its loads, and run out of registers.

use core::arch::asm;
use core::arch::x86_64::{__m512i, _mm512_setr_epi64};
use core::mem::MaybeUninit;

use crate::kernel::simd::vector::{LANE, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zmm(pub(super) MaybeUninit<__m512i>);

/// An AVX-512 instruction on two registers.
macro_rules! avx512 {
    ($op:literal, $a:expr, $b:expr $(, $immediate:literal)?) => {{
        let out;
        asm!(
            concat!($op, " {}, {}, {}" $(, ", ", $immediate)?),
            lateout(zmm_reg) out,
            in(zmm_reg) $a.0,
            in(zmm_reg) $b.0,
            options(nomem, nostack, preserves_flags),
        );
        Zmm(out)
    }};
}

impl Vector for Zmm {
    const LANES: usize = 4;
    const UNINIT: Self = Self(MaybeUninit::uninit());

    #[inline]
    #[target_feature(enable = "avx512bw")]
    unsafe fn enter(code: impl FnOnce()) {
        code();
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self {
        let out;
        // The first load is a broadcast since LLVM misnames the lower half, `{out:y}`, of the last 16 registers.
        // SAFETY: both addresses are valid for two lanes.
        unsafe {
            asm!(
                "vbroadcasti64x4 {out}, [{base} + {low}]",
                "vinserti64x4 {out}, {out}, [{base} + {high}], 1",
                out = out(zmm_reg) out,
                base = in(reg) base,
                low = in(reg) low,
                high = in(reg) high,
                options(readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    /// Pieces of a whole lane alternate within each half of the register.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe {
            match unit {
                1 => (avx512!("vpunpcklbw", a, b), avx512!("vpunpckhbw", a, b)),
                2 => (avx512!("vpunpcklwd", a, b), avx512!("vpunpckhwd", a, b)),
                4 => (avx512!("vpunpckldq", a, b), avx512!("vpunpckhdq", a, b)),
                LANE => (
                    a.pick(b, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13)),
                    a.pick(b, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15)),
                ),
                _ => (avx512!("vpunpcklqdq", a, b), avx512!("vpunpckhqdq", a, b)),
            }
        }
    }
}

impl Zmm {
    /// Loads a lane from `first`, and one from each of these offsets from there.
    ///
    /// # Safety
    ///
    /// Those lanes may be read.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub unsafe fn load_quarters(first: *const u8, [second, third, fourth]: [isize; 3]) -> Self {
        let out;
        // SAFETY: the caller promises the lanes.
        unsafe {
            asm!(
                "vbroadcasti32x4 {out}, [{first}]",
                "vinserti32x4 {out}, {out}, [{first} + {second}], 1",
                "vinserti32x4 {out}, {out}, [{first} + {third}], 2",
                "vinserti32x4 {out}, {out}, [{first} + {fourth}], 3",
                out = out(zmm_reg) out,
                first = in(reg) first,
                second = in(reg) second,
                third = in(reg) third,
                fourth = in(reg) fourth,
                options(readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    /// Loads the bytes whose bits are set, and zeros for the others.
    ///
    /// # Safety
    ///
    /// Those bytes may be read. The others are not touched, and need not exist.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub unsafe fn load_masked(src: *const u8, mask: u64) -> Self {
        let out;
        // SAFETY: the caller promises the bytes that `mask` picks.
        unsafe {
            asm!(
                "vmovdqu8 {} {{{}}}{{z}}, [{}]",
                lateout(zmm_reg) out,
                in(kreg) mask,
                in(reg) src,
                options(readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    /// Stores the bytes whose bits are set.
    ///
    /// # Safety
    ///
    /// Those bytes may be written. The others are not touched, so they need not exist, and another thread may own them.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub unsafe fn store_masked(self, dst: *mut u8, mask: u64) {
        // SAFETY: the caller promises the bytes that `mask` picks.
        unsafe {
            asm!(
                "vmovdqu8 [{}] {{{}}}, {}",
                in(reg) dst,
                in(kreg) mask,
                in(zmm_reg) self.0,
                options(nostack, preserves_flags),
            );
        }
    }

    /// Lane `j` of register `i` becomes lane `i` of register `j`.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn transpose_lanes([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let ((ab_even, ab_odd), (cd_even, cd_odd)) = (a.deal_lanes(b), c.deal_lanes(d));
        let ((first, third), (second, fourth)) = (ab_even.deal_lanes(cd_even), ab_odd.deal_lanes(cd_odd));
        [first, second, third, fourth]
    }

    /// The even lanes of `self` and then `other`, and their odd lanes.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn deal_lanes(self, other: Self) -> (Self, Self) {
        // SAFETY: these only rearrange registers.
        unsafe { (avx512!("vshufi64x2", self, other, 0x88), avx512!("vshufi64x2", self, other, 0xdd)) }
    }

    /// Takes each piece of 8 bytes from the place that `order` gives. The pieces of `other` count from 8.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn pick(mut self, other: Self, order: __m512i) -> Self {
        // SAFETY: this only rearranges registers.
        unsafe {
            asm!(
                "vpermt2q {}, {}, {}",
                inlateout(zmm_reg) self.0,
                in(zmm_reg) order,
                in(zmm_reg) other.0,
                options(nomem, nostack, preserves_flags),
            );
        }
        self
    }
}
