//! Two NEON registers used as one of two lanes. NEON's 32 registers make 16 pairs, as many as AVX2 has.

use core::ptr;

use super::quad::Quad;
use crate::kernel::simd::vector::{BLANK, LANE, OneLane, TwoLanes, Vector};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair(Quad, Quad);

impl Vector for Pair {
    const LANES: usize = 2;
    const UNINIT: Self = Self(Quad::UNINIT, Quad::UNINIT);

    #[inline(always)]
    unsafe fn load_lanes(base: *const u8, low: isize, high: isize) -> Self {
        // SAFETY: both addresses are valid for a lane.
        unsafe { Self(Quad::load_lanes(base, low, 0), Quad::load_lanes(base, high, 0)) }
    }

    #[inline(always)]
    unsafe fn zip(self, other: Self, unit: usize) -> (Self, Self) {
        // SAFETY: the target has NEON.
        let (low, high) = unsafe { (self.0.zip(other.0, unit), self.1.zip(other.1, unit)) };
        (Self(low.0, high.0), Self(low.1, high.1))
    }
}

impl TwoLanes for Pair {
    type Lane = Quad;

    #[inline(always)]
    unsafe fn shuffle(self, order: [u8; LANE]) -> Self {
        Self(self.0.shuffle(order), self.1.shuffle(order))
    }

    #[inline(always)]
    unsafe fn overlay(self, other: Self) -> Self {
        Self(self.0.overlay(other.0), self.1.overlay(other.1))
    }

    #[inline(always)]
    unsafe fn zip_lanes(self, other: Self) -> (Self, Self) {
        (Self(self.0, other.0), Self(self.1, other.1))
    }

    #[inline(always)]
    unsafe fn lanes(self) -> [Quad; 2] {
        [self.0, self.1]
    }

    #[inline(always)]
    unsafe fn load_pixels(base: *const u8, low: isize, high: isize) -> Self {
        // SAFETY: each address has four pixels.
        unsafe {
            Self(Quad::load_start(base.offset(low), 12), Quad::load_start(base.offset(high), 12))
                .shuffle([0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0])
        }
    }

    #[inline(always)]
    unsafe fn store_pixels(self, dst: *mut u8) {
        const X: u8 = BLANK;
        let first = self.0.shuffle([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, X, X, X, X]);
        let middle = self.1.shuffle([X, X, X, X, X, X, X, X, X, X, X, X, 0, 1, 2, 4]);
        let rest = self.1.shuffle([5, 6, 8, 9, 10, 12, 13, 14, X, X, X, X, X, X, X, X]);
        // SAFETY: `dst` has room for a lane and 8 more bytes.
        unsafe {
            first.overlay(middle).store(dst);
            ptr::copy_nonoverlapping((&raw const rest).cast(), dst.add(LANE), 8);
        }
    }
}
