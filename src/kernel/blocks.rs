//! The loops that every block kernel shares: covering a tile with blocks of a fixed size.

use super::axes::{Pointers, Side};
use super::tile::{Kernel, Tile};

/// A way to transpose `SRC` source rows of `DST` elements each.
pub(super) trait Block<const SRC: usize, const DST: usize> {
    /// Bytes in an element.
    const SIZE: usize;

    /// # Safety
    ///
    /// With these rows, which have no gaps, the block is a valid copy. The processor has the
    /// instructions that the implementation uses.
    unsafe fn copy(at: Pointers, src_rows: &[isize; SRC], dst_rows: &[isize; DST]);
}

/// The kernel for a block that needs no special target features.
pub(super) const fn kernel<B: Block<SRC, DST>, const SRC: usize, const DST: usize>() -> Kernel {
    Kernel { copy: cover::<B, SRC, DST>, src_rows: SRC, dst_rows: DST }
}

/// # Safety
///
/// The tile is a valid copy of `B`'s elements, with no gaps in its rows and at least a block of
/// them on each side. The processor has the instructions that `B` uses.
#[inline(always)]
pub(super) unsafe fn cover<B: Block<SRC, DST>, const SRC: usize, const DST: usize>(tile: &Tile) {
    let Tile { at, src_rows, dst_rows, sweep, .. } = *tile;
    let corner = |j: usize, i: usize| at.offset((j * B::SIZE) as isize, (i * B::SIZE) as isize);
    // SAFETY: `Starts` keeps each block's rows within the tile's, so it moves only the tile's
    // elements.
    unsafe {
        // The outer loop takes its rows by value, so that they stay in registers.
        match sweep {
            Side::Src => {
                for j in Starts::new(src_rows.len(), SRC) {
                    let band = *rows_at(src_rows, j);
                    for i in Starts::new(dst_rows.len(), DST) {
                        B::copy(corner(j, i), &band, rows_at(dst_rows, i));
                    }
                }
            }
            Side::Dst => {
                for i in Starts::new(dst_rows.len(), DST) {
                    let band = *rows_at(dst_rows, i);
                    for j in Starts::new(src_rows.len(), SRC) {
                        B::copy(corner(j, i), rows_at(src_rows, j), &band);
                    }
                }
            }
        }
    }
}

/// # Safety
///
/// `start + N <= rows.len()`.
#[inline(always)]
unsafe fn rows_at<const N: usize>(rows: &[isize], start: usize) -> &[isize; N] {
    // SAFETY: those `N` entries are within the slice.
    unsafe { &*rows.as_ptr().add(start).cast() }
}

/// The starts of blocks that cover a range. The last block overlaps its neighbour rather than
/// stick out, so a ragged edge needs no code of its own.
pub(super) struct Starts {
    next: usize,
    len: usize,
    block: usize,
}

impl Starts {
    /// Covers `0..len`, where `len` is 0 or at least `block`.
    #[inline(always)]
    pub fn new(len: usize, block: usize) -> Self {
        debug_assert!(len == 0 || len >= block);
        Self { next: 0, len, block }
    }
}

impl Iterator for Starts {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.next >= self.len {
            return None;
        }
        let start = self.next.min(self.len - self.block);
        self.next += self.block;
        Some(start)
    }
}
