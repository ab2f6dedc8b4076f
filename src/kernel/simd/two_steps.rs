//! The tile kernel for small elements whose rows would evict one another.
//!
//! A block spans up to 32 rows, and a first-level cache holds only 8 that collide. So this
//! transposes in two steps, each of 4 rows or fewer. It zips the source's rows into *words* of 4
//! elements in a buffer, and then transposes the words.

use core::marker::PhantomData;

use super::blocks::{Block, stretches};
use super::cache::LINE;
use super::spacing::{Band, ListedBand, Spacing};
use super::tile::{Kernel, Tile};
use super::transpose::Lanes;
use super::vector::{TwoLanes, with_registers};
use super::words::{place_of_lane, zip_band};
use crate::kernel::buffer::buffer;

pub fn kernel<V: TwoLanes>(size: usize) -> Option<Kernel> {
    let copy = match size {
        1 => TwoSteps::<V, 1, 8, 4>::copy,
        2 => TwoSteps::<V, 2, 4, 2>::copy,
        4 => TwoSteps::<V, 4, 2, 1>::copy,
        _ => return None,
    };
    Some(Kernel::new(copy, V::BYTES / size, V::BYTES / size))
}

/// Elements in a word, and so source rows in a band.
const WORD: usize = 4;

/// Bytes in a patch: the part of a tile that goes through the buffer at once.
const PATCH_BYTES: usize = 32 << 10;
/// Source rows in a patch.
const ROWS: usize = 128;

/// Room for a patch, with a line of padding after each row of words.
const BUFFER_BYTES: usize = PATCH_BYTES + ROWS / WORD * LINE;

/// For elements of `SIZE` bytes. The second step transposes blocks of `SRC` rows of `DST` words.
struct TwoSteps<V, const SIZE: usize, const SRC: usize, const DST: usize>(PhantomData<V>);

impl<V: TwoLanes, const SIZE: usize, const SRC: usize, const DST: usize> TwoSteps<V, SIZE, SRC, DST> {
    /// Elements in a register, which is the side of the smallest tile.
    const SIDE: usize = V::BYTES / SIZE;
    const COLUMNS: usize = PATCH_BYTES / ROWS / SIZE;
    /// Bytes from one row of words to the next: an odd number of lines.
    const PITCH: usize = Self::COLUMNS * WORD * SIZE + LINE;

    /// # Safety
    ///
    /// The tile is a valid copy of this size, with no gaps in its rows and at least `SIDE` of them
    /// on each side. The processor has `V`'s instruction set.
    unsafe fn copy(tile: &Tile) {
        const { assert!(ROWS / WORD * Self::PITCH <= BUFFER_BYTES && SRC * WORD == Self::SIDE) };
        // SAFETY: the caller promises the tile and `V`, either spacing gives its rows, and `words` has `BUFFER_BYTES`.
        unsafe {
            with_registers!(V, {
                buffer!(words: BUFFER_BYTES);
                match (tile.even_src(), tile.even_dst()) {
                    (Some(src), Some(dst)) => Self::copy_patches(src, words, dst),
                    _ => Self::copy_patches(tile.listed_src(), words, tile.listed_dst()),
                }
            });
        }
    }

    /// # Safety
    ///
    /// The rows make a tile for `copy`: valid, gapless and `SIDE` or more a side, on a processor
    /// that has `V`. `words` has `BUFFER_BYTES`.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy_patches(src: impl Spacing, words: *mut u8, dst: impl Spacing) {
        // SAFETY: each side has a row.
        let (src_row, dst_row) = unsafe { (src.band::<1>(0, 0).next_row(), dst.band::<1>(0, 0).next_row()) };
        for rows in stretches(src.count(), Self::SIDE, ROWS).aligned(dst_row, SIZE) {
            for columns in stretches(dst.count(), Self::SIDE, Self::COLUMNS).aligned(src_row, SIZE) {
                let (corner, sides) = ((rows.start, columns.start), (rows.len(), columns.len()));
                // SAFETY: a patch is whole registers inside the tile, and no larger than the buffer.
                unsafe {
                    // The same call twice: with constant sides, the first one unrolls.
                    if sides == (ROWS, Self::COLUMNS) {
                        Self::copy_patch(src, words, dst, corner, (ROWS, Self::COLUMNS));
                    } else {
                        Self::copy_patch(src, words, dst, corner, sides);
                    }
                }
            }
        }
    }

    /// # Safety
    ///
    /// The patch at source row `j` and column `i` is a valid copy, and its sides are multiples of
    /// `SIDE`, up to `ROWS` and `COLUMNS`. `words` has `BUFFER_BYTES`, and the processor has `V`.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy_patch(
        src: impl Spacing,
        words: *mut u8,
        dst: impl Spacing,
        (j, i): (usize, usize),
        (rows, columns): (usize, usize),
    ) {
        // SAFETY: each band lies inside the patch, and its `ROWS / WORD` or fewer rows of words fit the buffer.
        unsafe {
            for band in 0..rows / WORD {
                let from = src.band::<WORD>(j + band * WORD, i * SIZE);
                zip_band::<V, WORD>(from, words.add(band * Self::PITCH), columns / Self::SIDE, SIZE);
            }
            for band in 0..columns / DST {
                let to = dst.band::<DST>(i + band * DST, j * SIZE);
                Self::transpose_band(words.add(place_of_lane::<V, WORD>(band)), to, rows / Self::SIDE);
            }
        }
    }

    /// Writes a band of destination rows, from one lane of each row of words.
    ///
    /// # Safety
    ///
    /// Each destination row has this many registers, `words` has `SRC` rows for each, and the processor has `V`.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn transpose_band(words: *mut u8, to: impl Band, registers: usize) {
        let rows: [isize; SRC] = core::array::from_fn(|row| (row * Self::PITCH) as isize);
        for step in 0..registers {
            let from = ListedBand::new(words, &rows).shifted(step * SRC * Self::PITCH);
            // SAFETY: `step < registers`, so the caller promises these `SRC` rows of words and this part of `to`.
            unsafe { <Lanes<V> as Block<SRC, DST>>::copy(from, to.shifted(step * V::BYTES)) };
        }
    }
}
