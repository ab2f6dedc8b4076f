//! The AVX2 tile kernel for bytes whose rows would evict one another.
//!
//! A block of bytes spans 32 rows, and a first-level cache holds only 8 that collide. So this
//! transposes in two steps of 4 rows each: it zips the source's rows into words in a buffer, and
//! then transposes the words.

use core::mem::MaybeUninit;

use super::transpose::Lanes;
use super::vector::{LANE, Vector, interleave_lanes};
use super::ymm::Ymm;
use crate::kernel::blocks::{Block, stretches};
use crate::kernel::machine::LINE;
use crate::kernel::spacing::{Band, Held, Spacing};
use crate::kernel::tile::{Kernel, Tile};

pub(super) const KERNEL: Kernel = Kernel::new(copy_avx2, BLOCK, BLOCK);

/// The side of the smallest tile.
const BLOCK: usize = Ymm::BYTES;
/// The side of the largest patch of a tile that the buffer holds.
const PATCH: usize = 128;
/// Bytes in a word, and so rows in a band.
const WORD: usize = 4;
/// Bytes from one row of words to the next: an odd number of lines.
const PITCH: usize = PATCH * WORD + LINE;

#[repr(align(64))]
struct Words(#[expect(dead_code, reason = "reached by pointer")] [u8; PATCH / WORD * PITCH]);

/// # Safety
///
/// The tile is a valid copy of bytes, with no gaps in its rows and at least `BLOCK` of them on each
/// side. The processor has AVX2.
#[target_feature(enable = "avx2")]
unsafe fn copy_avx2(tile: &Tile) {
    let mut words = const { MaybeUninit::<Words>::uninit() };
    let words = words.as_mut_ptr().cast();
    // SAFETY: the same conditions, and either spacing gives the tile's rows.
    unsafe {
        match (tile.even_src(), tile.even_dst()) {
            (Some(src), Some(dst)) => copy_patches(src, words, dst),
            _ => copy_patches(tile.listed_src(), words, tile.listed_dst()),
        }
    }
}

/// # Safety
///
/// As for [`copy_avx2`], and `words` has room for [`Words`].
#[inline(always)]
unsafe fn copy_patches(src: impl Spacing, words: *mut u8, dst: impl Spacing) {
    for rows in stretches(src.count(), BLOCK, PATCH) {
        for columns in stretches(dst.count(), BLOCK, PATCH) {
            // SAFETY: a patch is whole blocks inside the tile, and no larger than the buffer.
            unsafe {
                for band in 0..rows.len() / WORD {
                    let from = src.band::<WORD>(rows.start + band * WORD, columns.start);
                    zip_band(from, words.add(band * PITCH), columns.len() / BLOCK);
                }
                for band in 0..columns.len() / WORD {
                    let to = dst.band::<WORD>(columns.start + band * WORD, rows.start);
                    transpose_band(words.add(place_of_band(band)), to, rows.len() / BLOCK);
                }
            }
        }
    }
}

/// Makes a row of words, one from each column of four source rows.
///
/// # Safety
///
/// The rows have this many blocks, and `words` has room for theirs.
#[inline(always)]
unsafe fn zip_band(from: impl Band, words: *mut u8, blocks: usize) {
    for block in 0..blocks {
        let (mut from, mut registers) = (from.shifted(block * BLOCK), [Ymm::UNINIT; WORD]);
        // SAFETY: the caller's conditions.
        unsafe {
            for register in &mut registers {
                *register = Ymm::load(from.next_row());
            }
            for (index, register) in interleave_lanes(registers, 1).iter().enumerate() {
                register.store(words.add((block * WORD + index) * BLOCK));
            }
        }
    }
}

/// Where in a row of words the four for a band of destination rows are. Zips stay within lanes, so
/// the low lanes of a block's registers come first, and then their high lanes.
#[inline(always)]
fn place_of_band(band: usize) -> usize {
    let (block, lane, register) = (band / (2 * WORD), band / WORD % 2, band % WORD);
    (block * WORD + register) * BLOCK + lane * LANE
}

/// Writes four destination rows, from a lane of each row of words.
///
/// # Safety
///
/// The rows have this many blocks, and `words` has a row for each four of their bytes.
#[inline(always)]
unsafe fn transpose_band(words: *mut u8, to: impl Band, blocks: usize) {
    let rows: [isize; 8] = core::array::from_fn(|row| (row * PITCH) as isize);
    for block in 0..blocks {
        let from = Held::new(words, &rows).shifted(block * rows.len() * PITCH);
        // SAFETY: the caller's conditions.
        unsafe { <Lanes<Ymm> as Block<8, WORD>>::copy(from, to.shifted(block * BLOCK)) };
    }
}
