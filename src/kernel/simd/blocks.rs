//! The loops that every block kernel shares: covering a tile with blocks of a fixed size.

use core::ops::Range;

use super::cache::LINE;
use super::dim::{Dim, Side};
use super::prefetch::{CAN_PREFETCH, prefetch};
use super::spacing::{Band, Prefetching, Spacing};
use super::tile::{Kernel, Tile};
use super::vector::{Vector, with_registers};

/// A block that reads half a line from each of so many rows prefetches between its loads. Others do so before they start.
const MANY_ROWS: usize = 32;

/// A way to transpose `SRC` source rows of `DST` elements each.
pub trait Block<const SRC: usize, const DST: usize> {
    /// Bytes in an element.
    const SIZE: usize;

    /// # Safety
    ///
    /// With these rows, which have no gaps, the block is a valid copy. The processor has the
    /// instructions that the implementation uses.
    unsafe fn copy(src: impl Band, dst: impl Band);
}

/// The kernel for a block that needs no special target features.
pub const fn kernel<B: Block<SRC, DST>, const SRC: usize, const DST: usize>() -> Kernel {
    Kernel { copy_batch: Some(cover_batch::<B, SRC, DST>), ..Kernel::new(cover::<B, SRC, DST>, SRC, DST) }
}

/// The kernel for a block that works in the registers `V`, with loops of its own for evenly spaced rows.
pub const fn kernel_in<V: Vector, B: Block<SRC, DST>, const SRC: usize, const DST: usize>() -> Kernel {
    Kernel {
        follows_pitches: true,
        // SAFETY: a `Kernel`'s caller promises valid tiles of a block or more, on a processor that has `V`.
        copy_batch: Some(|tile, batch| unsafe { with_registers!(V, cover_batch::<B, SRC, DST>(tile, batch)) }),
        // SAFETY: a `Kernel`'s caller promises a valid tile of a block or more, on a processor that has `V`.
        ..Kernel::new(|tile| unsafe { with_registers!(V, cover_by_spacing::<B, SRC, DST>(tile)) }, SRC, DST)
    }
}

/// # Safety
///
/// The tile is a valid copy of `B`'s elements, with no gaps in its rows and at least a block of
/// them on each side. The processor has the instructions that `B` uses.
#[cfg_attr(optimised, inline(always))]
unsafe fn cover<B: Block<SRC, DST>, const SRC: usize, const DST: usize>(tile: &Tile) {
    let (src, dst) = (tile.listed_src(), tile.listed_dst());
    // SAFETY: `src` and `dst` list the rows of the tile, which the caller promises is valid and a block or more.
    unsafe {
        match tile.sweep {
            Side::Src => sweep_src::<B, SRC, DST, false>(src, dst, tile.sweep_length),
            Side::Dst => sweep_dst::<B, SRC, DST>(src, dst, tile.sweep_length),
        }
    }
}

/// [`cover`], with loops of their own for evenly spaced rows.
///
/// # Safety
///
/// That of [`cover`]: a valid, gapless tile of a block or more, on a processor that can run `B`.
#[cfg_attr(optimised, inline(always))]
unsafe fn cover_by_spacing<B: Block<SRC, DST>, const SRC: usize, const DST: usize>(tile: &Tile) {
    // SAFETY: the caller promises what `cover` needs of the tile, and a pitch gives the same rows as the table.
    unsafe {
        match (tile.even_src(), tile.even_dst(), tile.sweep) {
            (Some(src), Some(dst), Side::Src) if CAN_PREFETCH && tile.prefetches => {
                sweep_src::<B, SRC, DST, true>(src, dst, tile.sweep_length)
            }
            (Some(src), Some(dst), Side::Src) => sweep_src::<B, SRC, DST, false>(src, dst, tile.sweep_length),
            (Some(src), Some(dst), Side::Dst) => sweep_dst::<B, SRC, DST>(src, dst, tile.sweep_length),
            (None, Some(dst), Side::Src) => sweep_src::<B, SRC, DST, false>(tile.listed_src(), dst, tile.sweep_length),
            _ => cover::<B, SRC, DST>(tile),
        }
    }
}

/// Copies the tile at each step of `batch`: one block of every tile, then the next block. For small
/// tiles that makes the innermost loop a long one, with all its rows fixed.
///
/// # Safety
///
/// That of [`cover`], at each step: a valid, gapless tile of a block or more, on a processor that can run `B`.
#[cfg_attr(optimised, inline(always))]
unsafe fn cover_batch<B: Block<SRC, DST>, const SRC: usize, const DST: usize>(tile: &Tile, batch: Dim) {
    let (src, dst) = (tile.listed_src(), tile.listed_dst());
    for i in Starts::new(dst.count(), DST) {
        for j in Starts::new(src.count(), SRC) {
            // SAFETY: `Starts` keeps each block's rows within the tile's.
            unsafe {
                let (from, to) = (src.band::<SRC>(j, i * B::SIZE), dst.band::<DST>(i, j * B::SIZE));
                for step in 0..batch.extent as isize {
                    B::copy(from.shifted((step * batch.src) as usize), to.shifted((step * batch.dst) as usize));
                }
            }
        }
    }
}

/// Takes `SRC` source rows at a time, and runs along them for `length` elements before it takes the next. If it
/// `PREFETCHES`, that is for the stretch after this one.
///
/// # Safety
///
/// The rows make a tile for [`cover`]: valid, gapless and a block or more, on a processor that can run `B`.
#[cfg_attr(optimised, inline(always))]
unsafe fn sweep_src<B: Block<SRC, DST>, const SRC: usize, const DST: usize, const PREFETCHES: bool>(
    src: impl Spacing,
    dst: impl Spacing,
    length: usize,
) {
    for stretch in stretches(dst.count(), DST, length) {
        for j in Starts::new(src.count(), SRC) {
            // SAFETY: `Starts` and `stretches` keep each block's rows within the tile's.
            unsafe {
                let (band, mut i) = (src.band::<SRC>(j, 0), stretch.start);
                while i < stretch.end {
                    let (from, to) = (band.shifted(i * B::SIZE), dst.band::<DST>(i, j * B::SIZE));
                    let (in_line, ahead) = ((i - stretch.start) * B::SIZE % LINE, stretch.len() * B::SIZE);
                    // Few at a time, since a processor drops prefetches that come faster than they are answered.
                    if const { PREFETCHES && SRC >= MANY_ROWS && 2 * DST * B::SIZE == LINE } {
                        B::copy(
                            Prefetching { band: from, lead: ahead + LINE - 1 - in_line, takes_high: in_line != 0 },
                            to,
                        );
                    } else {
                        if PREFETCHES && in_line < DST * B::SIZE {
                            prefetch_after::<SRC>(from.shifted(ahead), LINE);
                        }
                        B::copy(from, to);
                    }
                    i += DST;
                }
            }
        }
    }
}

/// Prefetches the first `bytes` of each row, but for a line that it shares with what comes before. A tile has more
/// rows than a processor follows by itself.
#[cfg_attr(optimised, inline(always))]
pub fn prefetch_after<const ROWS: usize>(band: impl Band, bytes: usize) {
    for line in 0..bytes.div_ceil(LINE) {
        let mut rows = band.shifted(line * LINE + LINE - 1);
        (0..ROWS).for_each(|_| prefetch(rows.next_row()));
    }
}

/// Takes `DST` destination rows at a time, and runs along them for `length` elements before it takes the next.
///
/// # Safety
///
/// The rows make a tile for [`cover`]: valid, gapless and a block or more, on a processor that can run `B`.
#[cfg_attr(optimised, inline(always))]
unsafe fn sweep_dst<B: Block<SRC, DST>, const SRC: usize, const DST: usize>(
    src: impl Spacing,
    dst: impl Spacing,
    length: usize,
) {
    if length >= src.count() {
        // A ragged end joins its row. In a pass of its own, its stores would all go to the same few sets.
        for i in Starts::new(dst.count(), DST) {
            // SAFETY: `Starts` keeps each block's rows within the tile's.
            unsafe {
                let band = dst.band::<DST>(i, 0);
                for j in Starts::new(src.count(), SRC) {
                    B::copy(src.band::<SRC>(j, i * B::SIZE), band.shifted(j * B::SIZE));
                }
            }
        }
        return;
    }
    for stretch in stretches(src.count(), SRC, length) {
        for i in Starts::new(dst.count(), DST) {
            // SAFETY: `Starts` and `stretches` keep each block's rows within the tile's.
            unsafe {
                let (band, mut j) = (dst.band::<DST>(i, 0), stretch.start);
                while j < stretch.end {
                    B::copy(src.band::<SRC>(j, i * B::SIZE), band.shifted(j * B::SIZE));
                    j += SRC;
                }
            }
        }
    }
}

/// Ranges of whole blocks, each of about `wanted` rows, that cover `0..len`. As with [`Starts`],
/// `len` is at least `block`, and a last block may overlap its neighbour.
#[cfg_attr(optimised, inline(always))]
pub fn stretches(len: usize, block: usize, wanted: usize) -> Stretches {
    Stretches { done: 0, len, block, most: wanted.next_multiple_of(block), overlap: 0 }
}

pub struct Stretches {
    done: usize,
    len: usize,
    block: usize,
    most: usize,
    /// How far the second stretch reaches back into the first.
    overlap: usize,
}

impl Stretches {
    /// Moves the cuts back so that each stretch but the first starts on a cache line, in a row of
    /// `size`-byte elements at `start`. A full stretch must be a whole number of lines.
    #[cfg_attr(optimised, inline(always))]
    pub fn aligned(self, start: *mut u8, size: usize) -> Self {
        Self { overlap: if self.len > self.most { start.addr() % LINE / size } else { 0 }, ..self }
    }
}

impl Iterator for Stretches {
    type Item = Range<usize>;

    #[cfg_attr(optimised, inline(always))]
    fn next(&mut self) -> Option<Range<usize>> {
        let left = Some(self.len - self.done).filter(|&left| left > 0)?;
        let start = self.done.min(self.len - self.block);
        let end = start + (left - left % self.block).clamp(self.block, self.most);
        self.done = end - core::mem::take(&mut self.overlap);
        Some(start..end)
    }
}

/// The starts of blocks that cover a range. The last block overlaps its neighbour rather than
/// stick out, so a ragged edge needs no code of its own.
pub struct Starts {
    next: usize,
    len: usize,
    block: usize,
}

impl Starts {
    /// Covers `0..len`, where `len` is 0 or at least `block`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(len: usize, block: usize) -> Self {
        debug_assert!(len == 0 || len >= block);
        Self { next: 0, len, block }
    }
}

impl Iterator for Starts {
    type Item = usize;

    #[cfg_attr(optimised, inline(always))]
    fn next(&mut self) -> Option<usize> {
        if self.next >= self.len {
            return None;
        }
        let start = self.next.min(self.len - self.block);
        self.next += self.block;
        Some(start)
    }
}
