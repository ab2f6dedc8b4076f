//! NEON's registers, of one lane.

use core::arch::aarch64::uint8x16_t;
use core::arch::asm;
use core::mem::{MaybeUninit, transmute};

use crate::kernel::simd::vector::{LANE, OneLane, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quad(MaybeUninit<uint8x16_t>);

/// An instruction on two registers. `$pieces` is their arrangement in NEON's syntax, such as `"16b"`.
macro_rules! neon {
    ($op:literal, $pieces:literal, $a:expr, $b:expr) => {{
        let out;
        asm!(
            concat!($op, " {:v}.", $pieces, ", {:v}.", $pieces, ", {:v}.", $pieces),
            lateout(vreg) out,
            in(vreg) $a.0,
            in(vreg) $b.0,
            options(pure, nomem, nostack, preserves_flags),
        );
        Quad(out)
    }};
}

impl Quad {
    #[inline(always)]
    fn of(bytes: [u8; LANE]) -> Self {
        // SAFETY: the sizes are equal, and a register takes any bytes.
        unsafe { transmute(bytes) }
    }

    /// Byte `i` becomes byte `order[i]`, or 0 if there is none.
    #[inline(always)]
    pub fn shuffle(self, order: [u8; LANE]) -> Self {
        let out;
        // SAFETY: this only rearranges a register.
        unsafe {
            asm!(
                "tbl {:v}.16b, {{ {:v}.16b }}, {:v}.16b",
                lateout(vreg) out,
                in(vreg) self.0,
                in(vreg) Self::of(order).0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    #[inline(always)]
    pub fn overlay(self, other: Self) -> Self {
        // SAFETY: this only combines registers.
        unsafe { neon!("orr", "16b", self, other) }
    }
}

impl Vector for Quad {
    const LANES: usize = 1;
    const UNINIT: Self = Self(MaybeUninit::uninit());

    /// This is assembly, so that a `Pair` may load across the gaps between elements, as `TwoLanes` promises.
    #[inline(always)]
    unsafe fn load_lanes(base: *const u8, low: isize, _high: isize) -> Self {
        let out;
        // SAFETY: the address is valid for a lane.
        unsafe {
            asm!(
                "ldr {:q}, [{}, {}]",
                lateout(vreg) out,
                in(reg) base,
                in(reg) low,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        // SAFETY: these only rearrange registers.
        unsafe {
            match unit {
                1 => (neon!("zip1", "16b", a, b), neon!("zip2", "16b", a, b)),
                2 => (neon!("zip1", "8h", a, b), neon!("zip2", "8h", a, b)),
                4 => (neon!("zip1", "4s", a, b), neon!("zip2", "4s", a, b)),
                _ => (neon!("zip1", "2d", a, b), neon!("zip2", "2d", a, b)),
            }
        }
    }
}

impl OneLane for Quad {
    #[inline(always)]
    unsafe fn load_start(src: *const u8, bytes: usize) -> Self {
        macro_rules! load {
            ($register:literal, $src:expr) => {{
                let out;
                asm!(
                    concat!("ldr {:", $register, "}, [{}]"),
                    lateout(vreg) out,
                    in(reg) $src,
                    options(pure, readonly, nostack, preserves_flags),
                );
                Self(out)
            }};
        }
        // SAFETY: each arm reads exactly `bytes` bytes.
        unsafe {
            match bytes {
                4 => load!("s", src),
                8 => load!("d", src),
                12 => {
                    let out;
                    asm!(
                        "ldr {out:d}, [{src}], #8",
                        "ld1 {{ {out:v}.s }}[2], [{src}]",
                        out = lateout(vreg) out,
                        src = inout(reg) src => _,
                        options(pure, readonly, nostack, preserves_flags),
                    );
                    Self(out)
                }
                16 => Self::load(src),
                _ => unreachable!(),
            }
        }
    }
}
