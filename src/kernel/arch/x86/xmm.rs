//! SSE2's registers, of one lane.

use core::arch::asm;
use core::arch::x86_64::{__m128i, _mm_sfence};
use core::mem::MaybeUninit;

use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::streaming::Streams;
use crate::kernel::simd::vector::{OneLane, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Xmm(pub(super) MaybeUninit<__m128i>);

/// An SSE2 instruction on two registers.
macro_rules! sse {
    ($op:literal, $a:expr, $b:expr) => {{
        let mut out = $a.0;
        asm!(
            concat!($op, " {}, {}"),
            inout(xmm_reg) out,
            in(xmm_reg) $b.0,
            options(pure, nomem, nostack, preserves_flags),
        );
        Xmm(out)
    }};
}

impl Vector for Xmm {
    const LANES: usize = 1;
    const UNINIT: Self = Self(MaybeUninit::uninit());

    #[inline(always)]
    unsafe fn load_lanes(base: *const u8, low: isize, _high: isize) -> Self {
        // SAFETY: the address is valid for a lane.
        unsafe { Self::load(base.offset(low)) }
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe {
            match unit {
                1 => (sse!("punpcklbw", a, b), sse!("punpckhbw", a, b)),
                2 => (sse!("punpcklwd", a, b), sse!("punpckhwd", a, b)),
                4 => (sse!("punpckldq", a, b), sse!("punpckhdq", a, b)),
                _ => (sse!("punpcklqdq", a, b), sse!("punpckhqdq", a, b)),
            }
        }
    }
}

impl OneLane for Xmm {
    #[inline(always)]
    unsafe fn load_start(src: *const u8, bytes: usize) -> Self {
        macro_rules! load {
            ($op:literal, $src:expr) => {{
                let out;
                asm!(
                    concat!($op, " {}, [{}]"),
                    lateout(xmm_reg) out,
                    in(reg) $src,
                    options(pure, readonly, nostack, preserves_flags),
                );
                Self(out)
            }};
        }
        // SAFETY: each arm reads exactly `bytes` bytes.
        unsafe {
            match bytes {
                4 => load!("movd", src),
                8 => load!("movq", src),
                12 => load!("movq", src).zip(load!("movd", src.add(8)), 8).0,
                16 => Self::load(src),
                _ => unreachable!(),
            }
        }
    }
}

impl Streams for Xmm {
    #[inline(always)]
    unsafe fn stream_line(Pointers { dst, src }: Pointers) {
        // SAFETY: both sides are valid for a line, and `dst` is aligned.
        unsafe {
            asm!(
                "movntdq [{dst}], {}",
                "movntdq [{dst} + 16], {}",
                "movntdq [{dst} + 32], {}",
                "movntdq [{dst} + 48], {}",
                in(xmm_reg) Self::load(src).0,
                in(xmm_reg) Self::load(src.add(16)).0,
                in(xmm_reg) Self::load(src.add(32)).0,
                in(xmm_reg) Self::load(src.add(48)).0,
                dst = in(reg) dst,
                options(nostack, preserves_flags),
            );
        }
    }

    fn fence() {
        // SAFETY: this module is built only for targets with SSE.
        unsafe { _mm_sfence() }
    }
}
