//! Stands in for `x86` on targets with no hand-written kernels.

use super::narrow::{Direction, Records};
use super::shuffled::ShuffleKernel;
use super::staged::{Lookahead, Rows};
use super::tile::Kernel;

/// The target's vector instruction sets: there are none.
#[derive(Clone, Copy, Debug)]
pub(super) enum Simd {}

impl Simd {
    pub fn detect() -> Option<Self> {
        None
    }

    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub fn tile_kernel(self, _size: usize, _src_rows: usize, _dst_rows: usize) -> Option<Kernel> {
        match self {}
    }

    pub fn collision_kernel(self, _size: usize) -> Option<Kernel> {
        match self {}
    }

    pub fn narrow_kernel(self, _: Direction, _size: usize, _: usize) -> Option<unsafe fn(&Records)> {
        match self {}
    }

    pub fn shuffle_kernel(self) -> Option<ShuffleKernel> {
        match self {}
    }

    pub unsafe fn write_rows(self, _: &Rows, _stream: bool, _: &mut Lookahead) {
        match self {}
    }

    pub fn end_streaming(self) {
        match self {}
    }
}

#[inline(always)]
pub(super) fn prefetch(_line: *const u8) {}

#[inline(always)]
pub(super) fn opaque(pointer: *mut u8) -> *mut u8 {
    pointer
}
