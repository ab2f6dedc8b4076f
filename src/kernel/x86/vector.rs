//! SSE2 and AVX2 registers that may hold any bytes.
//!
//! An `__m256i` must be initialised and carries no provenance, so intrinsics cannot move padding
//! or pointers. These wrappers keep the bytes in `MaybeUninit`, and shuffle them with one line of
//! assembly each, which leaves register allocation and scheduling to the compiler.

use core::arch::asm;
use core::arch::x86_64::{__m128i, __m256i};
use core::mem::MaybeUninit;

/// Bytes in a lane. Shuffles work within lanes.
pub(super) const LANE: usize = 16;

/// A register of one or two lanes.
///
/// # Safety
///
/// Every method needs a processor with the register's instruction set, and pointers that are
/// valid for the bytes it moves.
pub(super) trait Vector: Copy {
    const LANES: usize;
    const BYTES: usize = Self::LANES * LANE;
    const UNINIT: Self;

    /// Loads the first lane from `base + low`, and any second one from `base + high`.
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self;

    /// Stores without reading or caching the line. `dst` is aligned to the register's size.
    unsafe fn stream(self, dst: *mut u8);

    /// Alternates pieces of `unit` bytes from `self` and `other`: those of each lane's low half
    /// in the first result, and those of its high half in the second.
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self);

    #[inline(always)]
    unsafe fn load(src: *const u8) -> Self {
        // SAFETY: `src` is valid, and a register takes any bytes.
        unsafe { src.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, dst: *mut u8) {
        // SAFETY: `dst` is valid.
        unsafe { dst.cast::<Self>().write_unaligned(self) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Xmm(MaybeUninit<__m128i>);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ymm(MaybeUninit<__m256i>);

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

impl Vector for Xmm {
    const LANES: usize = 1;
    const UNINIT: Self = Self(MaybeUninit::uninit());

    #[inline(always)]
    unsafe fn load_lanes(base: *const u8, low: isize, _high: isize) -> Self {
        // SAFETY: the address is valid for a lane.
        unsafe { Self::load(base.offset(low)) }
    }

    #[inline(always)]
    unsafe fn stream(self, dst: *mut u8) {
        // SAFETY: `dst` is valid and aligned.
        unsafe {
            asm!(
                "movntdq [{}], {}",
                in(reg) dst,
                in(xmm_reg) self.0,
                options(nostack, preserves_flags),
            );
        }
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

impl Xmm {
    /// Loads 4, 8, 12 or 16 bytes into the start of a register.
    ///
    /// # Safety
    ///
    /// `src` is valid for that many bytes.
    #[inline(always)]
    pub unsafe fn load_start(src: *const u8, bytes: usize) -> Self {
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
        unsafe {
            (
                avx!("vperm2i128", a, b, 0x20),
                avx!("vperm2i128", a, b, 0x31),
            )
        }
    }

    /// Piece `i` of four bytes becomes piece `order[i]`, from either lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn permute(self, order: [u32; 8]) -> Self {
        // SAFETY: the sizes are equal, and the instruction only rearranges a register.
        unsafe {
            avx!(
                "vpermd",
                core::mem::transmute::<[u32; 8], Self>(order),
                self
            )
        }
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

/// Interleaves, within each lane, the registers' pieces of `unit` bytes. Where a lane has `N`
/// pieces, this transposes the matrix whose rows are the registers.
///
/// One round of zips rotates the bits of a piece's index (row, then column) by one place, so
/// log₂ `N` rounds move the row behind the column.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[inline(always)]
pub(super) unsafe fn interleave_lanes<V: Vector, const N: usize>(
    rows: [V; N],
    unit: usize,
) -> [V; N] {
    // SAFETY: the same condition.
    unsafe { riffle(rows, unit, N.ilog2()) }
}

/// Zips the first half of the registers with the second, `rounds` times over.
///
/// # Safety
///
/// The processor has `V`'s instruction set.
#[inline(always)]
pub(super) unsafe fn riffle<V: Vector, const N: usize>(
    mut registers: [V; N],
    unit: usize,
    rounds: u32,
) -> [V; N] {
    for _ in 0..rounds {
        let before = registers;
        for i in 0..N / 2 {
            // SAFETY: the caller vouches for the instruction set.
            (registers[2 * i], registers[2 * i + 1]) =
                unsafe { before[i].zip(before[i + N / 2], unit) };
        }
    }
    registers
}
