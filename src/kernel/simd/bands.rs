//! Transposing a large *patch* of a matrix in two steps, of which the second gives a *band* of a few rows at a time.
//!
//! The first step reads a few long rows at once, and zips them into [`words`](super::words) in a buffer. So it does not
//! mind rows that collide. The second transposes squares of those words. The squares have a register's elements a side,
//! and cover the patch as [`Starts`] says: the last one overlaps its neighbour.

use core::marker::PhantomData;

use super::blocks::{Starts, prefetch_after};
use super::cache::LINE;
use super::spacing::{Band, Even, Spacing};
use super::vector::{LANE, TwoLanes, interleave_lanes, with_registers};
use super::words::zip_band;

/// The usual bytes in a patch's piece of a source row, and the fewest in a row of a usual band.
const RUN_BYTES: usize = 256;

/// The source rows of a usual patch, unless its bands need more.
const ROWS: usize = 128;

/// Each step needs a processor with the kernel's instructions, as it has for any kernel that a back end returns.
#[derive(Clone, Copy)]
pub struct BandKernel {
    /// Reads so many columns of the source's rows into the buffer. It may prefetch what follows them.
    ///
    /// # Safety
    ///
    /// The rows may be read, and have no gaps between elements of the kernel's size. Each side of the patch is in
    /// `side..usual + side`. The buffer has `room` bytes.
    pub zip: unsafe fn(src: &Even, columns: usize, buffer: *mut u8, prefetches: bool),
    /// Makes the band with this number, at the start of the buffer.
    ///
    /// # Safety
    ///
    /// `zip` has filled the buffer from so many rows, and from more than `number * side` columns.
    pub finish: unsafe fn(buffer: *mut u8, src_rows: usize, number: usize),
    /// The rows of a band.
    pub side: usize,
    /// Bytes from one of those to the next.
    pub pitch: usize,
    /// The source rows and columns of a usual patch.
    pub usual: [usize; 2],
    pub room: usize,
}

pub fn kernel<V: TwoLanes>(size: usize) -> Option<BandKernel> {
    Some(match size {
        1 => Steps::<V, 1, 4, 4>::KERNEL,
        2 => Steps::<V, 2, 4, 2>::KERNEL,
        4 => Steps::<V, 4, 2, 2>::KERNEL,
        8 => Steps::<V, 8, 2, 1>::KERNEL,
        _ => return None,
    })
}

/// For elements of `SIZE` bytes, `WORD` to a word, and `N` words to a lane. A square has `2 * N` rows of words.
struct Steps<V, const SIZE: usize, const WORD: usize, const N: usize>(PhantomData<V>);

impl<V: TwoLanes, const SIZE: usize, const WORD: usize, const N: usize> Steps<V, SIZE, WORD, N> {
    const SIDE: usize = V::BYTES / SIZE;
    const USUAL: [usize; 2] = [if ROWS * SIZE < RUN_BYTES { RUN_BYTES / SIZE } else { ROWS }, RUN_BYTES / SIZE];

    /// The buffer holds a band and then the words. Each way, it has room for one square more than usual.
    const BAND_PITCH: usize = ((Self::USUAL[0] + Self::SIDE) * SIZE).next_multiple_of(LINE);
    const BAND_BYTES: usize = Self::SIDE * Self::BAND_PITCH;
    /// An odd number of lines keeps the rows of words from colliding.
    const WORDS_PITCH: usize = ((Self::USUAL[1] + Self::SIDE) * WORD * SIZE).next_multiple_of(LINE) | LINE;

    const KERNEL: BandKernel = {
        assert!(N * WORD * SIZE == LANE);
        BandKernel {
            // SAFETY: the caller keeps to `BandKernel::zip`'s conditions, on a processor that has `V`.
            zip: |src, columns, buffer, prefetches| unsafe {
                with_registers!(V, Self::zip(*src, columns, buffer.add(Self::BAND_BYTES), prefetches))
            },
            // SAFETY: the caller keeps to `BandKernel::finish`'s conditions, on a processor that has `V`.
            finish: |buffer, src_rows, number| unsafe {
                with_registers!(
                    V,
                    Self::finish(buffer, src_rows, buffer.add(Self::BAND_BYTES + number * WORD * V::BYTES))
                )
            },
            side: Self::SIDE,
            pitch: Self::BAND_PITCH,
            usual: Self::USUAL,
            room: Self::BAND_BYTES + (Self::USUAL[0] + Self::SIDE) / WORD * Self::WORDS_PITCH,
        }
    };

    /// # Safety
    ///
    /// That of [`BandKernel::zip`], and `words` is its buffer past the band. The processor has `V`.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn zip(src: Even, columns: usize, mut words: *mut u8, prefetches: bool) {
        let (registers, usual) = (columns / Self::SIDE, RUN_BYTES / V::BYTES);
        for first in Starts::new(src.count, Self::SIDE) {
            for row in 0..2 * N {
                // SAFETY: each register lies inside the patch, and the buffer has a place for its words.
                unsafe {
                    let from = src.band::<WORD>(first + row * WORD, 0);
                    if prefetches {
                        prefetch_after::<WORD>(from.shifted(columns * SIZE), RUN_BYTES);
                    }
                    // The same call twice: with a constant count, the first one unrolls.
                    if registers == usual {
                        zip_band::<V, WORD>(from, words, usual, SIZE);
                    } else {
                        zip_band::<V, WORD>(from, words, registers, SIZE);
                    }
                    if !columns.is_multiple_of(Self::SIDE) {
                        let last = from.shifted(columns * SIZE - V::BYTES);
                        zip_band::<V, WORD>(last, words.add(registers * WORD * V::BYTES), 1, SIZE);
                    }
                }
                words = words.wrapping_add(Self::WORDS_PITCH);
            }
        }
    }

    /// # Safety
    ///
    /// `band` is the buffer of [`BandKernel::finish`], and `words` is that band's first square. The processor has `V`.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn finish(band: *mut u8, src_rows: usize, mut words: *const u8) {
        for first in Starts::new(src_rows, Self::SIDE) {
            for register in 0..WORD {
                // SAFETY: each row of a square has `WORD` registers, and the band has room for `src_rows` in each row.
                unsafe {
                    let mut halves = [[V::UNINIT; N]; 2];
                    for (number, half) in halves.iter_mut().enumerate() {
                        for (row, loaded) in half.iter_mut().enumerate() {
                            *loaded = V::load(words.add((number * N + row) * Self::WORDS_PITCH + register * V::BYTES));
                        }
                        *half = interleave_lanes(*half, WORD * SIZE);
                    }
                    // Zips stay within lanes, so the high lanes belong to the second half of the band.
                    let [left, right] = &halves;
                    for (row, (left, right)) in left.iter().zip(right).enumerate() {
                        let (low, high) = left.zip_lanes(*right);
                        let to = band.add((register * N + row) * Self::BAND_PITCH + first * SIZE);
                        low.store(to);
                        high.store(to.add(Self::SIDE / 2 * Self::BAND_PITCH));
                    }
                }
            }
            words = words.wrapping_add(2 * N * Self::WORDS_PITCH);
        }
    }
}
