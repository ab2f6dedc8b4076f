//! The AVX2 tile kernel for small elements whose rows would evict one another.
//!
//! A block spans up to 32 rows, and a first-level cache holds only 8 that collide. So this
//! transposes in two steps, each of 4 rows or fewer. It zips the source's rows into *words* of 4
//! elements in a buffer, and then transposes the words.

use core::mem::MaybeUninit;

use super::transpose::Lanes;
use super::vector::{LANE, Vector, interleave_lanes};
use super::ymm::Ymm;
use crate::kernel::blocks::{Block, stretches};
use crate::kernel::machine::LINE;
use crate::kernel::spacing::{Band, Held, Spacing};
use crate::kernel::tile::{Kernel, Tile};

pub(super) fn kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        1 => TwoSteps::<1, 8, 4>::copy,
        2 => TwoSteps::<2, 4, 2>::copy,
        4 => TwoSteps::<4, 2, 1>::copy,
        _ => return None,
    };
    Some(Kernel::new(copy, Ymm::BYTES / size, Ymm::BYTES / size))
}

/// Elements in a word, and so source rows in a band.
const WORD: usize = 4;

/// Bytes in a patch: the part of a tile that goes through the buffer at once.
const PATCH_BYTES: usize = 32 << 10;
/// Source rows in a patch.
const ROWS: usize = 128;

/// Room for a patch, with a line of padding after each row of words.
#[repr(align(64))]
struct Buffer(#[expect(dead_code, reason = "reached by pointer")] [u8; PATCH_BYTES + ROWS / WORD * LINE]);

/// For elements of `SIZE` bytes. A block of words has `SRC` by `DST` rows.
struct TwoSteps<const SIZE: usize, const SRC: usize, const DST: usize>;

impl<const SIZE: usize, const SRC: usize, const DST: usize> TwoSteps<SIZE, SRC, DST> {
    /// Elements in a register, which is the side of the smallest tile.
    const SIDE: usize = Ymm::BYTES / SIZE;
    const COLUMNS: usize = PATCH_BYTES / ROWS / SIZE;
    /// Bytes from one row of words to the next: an odd number of lines.
    const PITCH: usize = Self::COLUMNS * WORD * SIZE + LINE;

    /// # Safety
    ///
    /// The tile is a valid copy of this size, with no gaps in its rows and at least `SIDE` of them
    /// on each side. The processor has AVX2.
    #[target_feature(enable = "avx2")]
    unsafe fn copy(tile: &Tile) {
        const { assert!(ROWS / WORD * Self::PITCH <= size_of::<Buffer>() && SRC * WORD == Self::SIDE) };
        let mut buffer = const { MaybeUninit::<Buffer>::uninit() };
        let words = buffer.as_mut_ptr().cast();
        // SAFETY: the same conditions, and either spacing gives the tile's rows.
        unsafe {
            match (tile.even_src(), tile.even_dst()) {
                (Some(src), Some(dst)) => Self::copy_patches(src, words, dst),
                _ => Self::copy_patches(tile.listed_src(), words, tile.listed_dst()),
            }
        }
    }

    /// # Safety
    ///
    /// As for `copy`, and `words` is a [`Buffer`].
    #[inline(always)]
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
    /// As for `copy_patches`. The patch is inside the tile, and its sides are multiples of `SIDE`,
    /// up to `ROWS` and `COLUMNS`.
    #[inline(always)]
    unsafe fn copy_patch(
        src: impl Spacing,
        words: *mut u8,
        dst: impl Spacing,
        (j, i): (usize, usize),
        (rows, columns): (usize, usize),
    ) {
        // SAFETY: the caller's conditions.
        unsafe {
            for band in 0..rows / WORD {
                let from = src.band::<WORD>(j + band * WORD, i * SIZE);
                Self::zip_band(from, words.add(band * Self::PITCH), columns / Self::SIDE);
            }
            for band in 0..columns / DST {
                let to = dst.band::<DST>(i + band * DST, j * SIZE);
                Self::transpose_band(words.add(place_of_lane(band)), to, rows / Self::SIDE);
            }
        }
    }

    /// Makes a row of words, one from each column of a band of source rows.
    ///
    /// # Safety
    ///
    /// Each row has this many registers, and `words` has room for them all.
    #[inline(always)]
    unsafe fn zip_band(from: impl Band, words: *mut u8, registers: usize) {
        for step in 0..registers {
            let (mut from, mut rows) = (from.shifted(step * Ymm::BYTES), [Ymm::UNINIT; WORD]);
            // SAFETY: the caller's conditions.
            unsafe {
                for row in &mut rows {
                    *row = Ymm::load(from.next_row());
                }
                for (index, zipped) in interleave_lanes(rows, SIZE).iter().enumerate() {
                    zipped.store(words.add((step * WORD + index) * Ymm::BYTES));
                }
            }
        }
    }

    /// Writes a band of destination rows, from one lane of each row of words.
    ///
    /// # Safety
    ///
    /// Each destination row has this many registers, and `words` has `SRC` rows for each.
    #[inline(always)]
    unsafe fn transpose_band(words: *mut u8, to: impl Band, registers: usize) {
        let rows: [isize; SRC] = core::array::from_fn(|row| (row * Self::PITCH) as isize);
        for step in 0..registers {
            let from = Held::new(words, &rows).shifted(step * SRC * Self::PITCH);
            // SAFETY: the caller's conditions.
            unsafe { <Lanes<Ymm> as Block<SRC, DST>>::copy(from, to.shifted(step * Ymm::BYTES)) };
        }
    }
}

/// Where a row of words has the lane with this number, in the order of the columns. Zips stay
/// within lanes, so the low lanes of each four registers come first, and then their high lanes.
#[inline(always)]
fn place_of_lane(number: usize) -> usize {
    let (four, lane, register) = (number / (2 * WORD), number / WORD % 2, number % WORD);
    (four * WORD + register) * Ymm::BYTES + lane * LANE
}
