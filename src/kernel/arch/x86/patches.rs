//! Transposing with AVX-512 where rows collide in the cache, a *patch* of the matrix at a time.
//!
//! A *square* has a register's elements each way, and `N` of those fill a lane. The first step takes `N` long rows of one
//! side at a time, and transposes them within lanes, into a buffer. The second transposes the lanes, for four long
//! rows of the other side at a time. So each step moves whole registers, and has few rows in use.
//!
//! At a ragged edge, the missing columns are masked, and the missing rows go to a spare one.

use super::zmm::Zmm;
use crate::kernel::buffer::buffer;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::exchange::ExchangeKernel;
use crate::kernel::simd::prefetch::prefetch_near;
use crate::kernel::simd::spacing::{Band, Even, Spacing};
use crate::kernel::simd::tile::{Kernel, Tile};
use crate::kernel::simd::vector::{LANE, Vector, interleave_lanes};

/// The most registers in a row of a patch.
const MOST_REGISTERS: usize = 16;

/// The most bytes in a patch of a copy, and of a swap.
const COPIED_BYTES: usize = 32 << 10;
const SWAPPED_BYTES: usize = 64 << 10;

/// Room for such a patch of any elements, with a spare row, and a line of padding for each row of words.
const fn room(bytes: usize) -> usize {
    bytes + sides(bytes, 2)[1] * (Zmm::BYTES + Zmm::LANES * LINE)
}

/// A row of so many squares repays one more, which lets the others start on a cache line.
const MANY_SQUARES: usize = 8;

/// The squares along the sides of a patch of so many bytes, the shorter first, if `n` elements fill a lane.
const fn sides(bytes: usize, n: usize) -> [usize; 2] {
    let squares = bytes / (Zmm::LANES * n * Zmm::BYTES);
    let few = 1 << (squares.ilog2() / 2);
    assert!(squares / few <= MOST_REGISTERS);
    [few, squares / few]
}

pub fn copy_kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        1 => copy::<16>,
        2 => copy::<8>,
        4 => copy::<4>,
        8 => copy::<2>,
        _ => return None,
    };
    Some(Kernel::new(copy, 2 * LANE / size, 2 * LANE / size))
}

pub fn exchange_kernel(size: usize) -> Option<ExchangeKernel> {
    let swap = match size {
        1 => swap::<16>,
        2 => swap::<8>,
        4 => swap::<4>,
        8 => swap::<2>,
        _ => return None,
    };
    Some(ExchangeKernel { swap, grain: 1, least_rows: 1, most_rows: [usize::MAX; 2] })
}

/// # Safety
///
/// The tile is a valid copy, with no gaps in its rows, and `N` of its elements fill a lane.
#[target_feature(enable = "avx512bw")]
unsafe fn copy<const N: usize>(tile: &Tile) {
    buffer!(buffer: room(COPIED_BYTES));
    let [few, many] = const { sides(COPIED_BYTES, N) };
    // SAFETY: either spacing gives the tile's rows, and a patch fits the buffer.
    unsafe {
        match (tile.even_src(), tile.even_dst()) {
            (Some(src), Some(dst)) => in_patches::<N, false>(src, dst, [many, few], buffer),
            _ => in_patches::<N, false>(tile.listed_src(), tile.listed_dst(), [many, few], buffer),
        }
    }
}

/// # Safety
///
/// That of [`ExchangeKernel::swap`], for elements of which `N` fill a lane.
#[target_feature(enable = "avx512bw")]
unsafe fn swap<const N: usize>(a: Even, b: Even) {
    buffer!(buffer: room(SWAPPED_BYTES));
    // SAFETY: the caller promises both matrices, and a patch fits the buffer.
    unsafe { in_patches::<N, true>(a, b, const { sides(SWAPPED_BYTES, N) }, buffer) }
}

/// Copies `a` to its transpose `b`, and with `EXCHANGES` also back. A patch has up to so many `squares` of each one's rows.
///
/// # Safety
///
/// Each matrix has a row, and no gaps in its rows. Those have as many elements as the other has rows. All are distinct.
/// `a` may be read and `b` written, and with `EXCHANGES` also the reverse.
/// The buffer starts on a line, and has the [`room`] for a patch. The processor has AVX-512.
#[cfg_attr(optimised, inline(always))]
unsafe fn in_patches<const N: usize, const EXCHANGES: bool>(
    a: impl Spacing,
    b: impl Spacing,
    squares: [usize; 2],
    buffer: *mut u8,
) {
    let (spare, start) = (buffer, buffer.wrapping_add(squares[0].max(squares[1]) * Zmm::BYTES));
    // SAFETY: the patches cover each element once, and the masks keep to the rows' elements.
    unsafe {
        for down in pieces::<N>(b, a.count(), squares[0]) {
            let b_masks = down.masks::<N>(a.count());
            for across in pieces::<N>(a, b.count(), squares[1]) {
                let a_masks = across.masks::<N>(b.count());
                let a =
                    Side::<_, N> { matrix: a, rows: down, columns: across, masks: &a_masks[..across.squares], spare };
                let b = Side::<_, N> { matrix: b, rows: across, columns: down, masks: &b_masks[..down.squares], spare };
                // The line of padding keeps the rows of words from colliding too.
                let words = Words { start, pitch: across.squares * N * Zmm::BYTES + LINE };
                for band in 0..Zmm::LANES * down.squares {
                    a.zip::<false>(band, words);
                }
                b.cross::<EXCHANGES>(words);
                if EXCHANGES {
                    // The last rows to be read are the likeliest to be cached still.
                    for band in (0..Zmm::LANES * down.squares).rev() {
                        a.zip::<true>(band, words);
                    }
                }
            }
        }
    }
}

/// What the first step makes. Each band of `N` rows gives one row here, with `N` registers for each of theirs.
#[derive(Clone, Copy)]
struct Words {
    start: *mut u8,
    pitch: usize,
}

impl Words {
    #[cfg_attr(optimised, inline(always))]
    fn at(self, row: usize, register: usize) -> *mut u8 {
        self.start.wrapping_add(row * self.pitch + register * Zmm::BYTES)
    }
}

/// A patch's rows of one side, which are its columns of the other. They may start before the matrix, and end after it.
#[derive(Clone, Copy)]
struct Piece {
    first: isize,
    squares: usize,
}

/// Cuts rows of `len` elements into pieces of up to `most` squares. Those start on cache lines where that pays.
///
/// # Safety
///
/// There is a row.
#[cfg_attr(optimised, inline(always))]
unsafe fn pieces<const N: usize>(rows: impl Spacing, len: usize, most: usize) -> impl Iterator<Item = Piece> {
    let side = Zmm::LANES * N;
    // SAFETY: these are the first two rows, or the only one.
    let [start, next] = [0, 1].map(|row| unsafe { rows.band::<1>(row.min(rows.count() - 1), 0).next_row().addr() });
    let shift = start % LINE / (LANE / N);
    let is_cheap = len >= MANY_SQUARES * side || (shift + len).div_ceil(side) == len.div_ceil(side);
    let shift = if is_cheap && start % LINE == next % LINE { shift } else { 0 };
    let all = (shift + len).div_ceil(side);
    (0..all)
        .step_by(most)
        .map(move |done| Piece { first: (done * side) as isize - shift as isize, squares: most.min(all - done) })
}

impl Piece {
    /// For each of its registers in a row of `len` elements, which bytes are the row's.
    #[cfg_attr(optimised, inline(always))]
    fn masks<const N: usize>(self, len: usize) -> [u64; MOST_REGISTERS] {
        let (size, side, mut masks) = (LANE / N, Zmm::LANES * N, [u64::MAX; MOST_REGISTERS]);
        let end = self.first + (self.squares * side) as isize;
        let [before, after] = [-self.first, end - len as isize].map(|excess| excess.max(0) as usize * size);
        masks[0] <<= before;
        masks[self.squares - 1] &= u64::MAX >> after;
        masks
    }
}

/// One side of a patch.
#[derive(Clone, Copy)]
struct Side<'a, Rows, const N: usize> {
    matrix: Rows,
    rows: Piece,
    columns: Piece,
    masks: &'a [u64],
    /// A row that stands in for those outside the matrix.
    spare: *mut u8,
}

impl<Rows: Spacing, const N: usize> Side<'_, Rows, N> {
    /// `COUNT` rows from the patch's `row` on, if they are all in the matrix.
    #[cfg_attr(optimised, inline(always))]
    fn band<const COUNT: usize>(self, row: usize) -> Option<impl Band> {
        // A row before the matrix wraps around, and so counts as after it.
        let (first, column) = (row.wrapping_add_signed(self.rows.first), self.columns.first * (LANE / N) as isize);
        // SAFETY: the matrix has these rows.
        (first < self.matrix.count().saturating_sub(COUNT - 1))
            .then(|| unsafe { self.matrix.band::<COUNT>(first, column as usize) })
    }

    /// Where a row of the patch starts. Loading these from a table takes up to 1.7 times as long on Zen 5.
    #[cfg_attr(optimised, inline(always))]
    fn row(self, row: usize) -> *mut u8 {
        self.band::<1>(row).map_or(self.spare, |mut band| band.next_row())
    }

    /// Bytes from one of the patch's rows to another.
    #[cfg_attr(optimised, inline(always))]
    fn distance(self, from: usize, to: usize) -> isize {
        self.row(to).addr().wrapping_sub(self.row(from).addr()) as isize
    }

    /// The first step for the band with this number, or with `BACK` its reverse.
    ///
    /// # Safety
    ///
    /// The bytes that the masks pick may be read, or to go `BACK` written. The words have room for the patch.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn zip<const BACK: bool>(self, number: usize, words: Words) {
        let (first, words) = (number * N, words.at(number, 0));
        // SAFETY: both have the band's rows, or else the spare one.
        unsafe {
            match self.band::<N>(first) {
                Some(band) => zip_rows::<N, BACK>(band, self.masks, words, self.distance(first, first + N)),
                // Past the matrix, the words may stay uninitialised, since the other side's masks drop them.
                None if self.rows.first + first as isize >= self.matrix.count() as isize => {}
                None => zip_rows::<N, BACK>(Edge { side: self, next: first, shift: 0 }, self.masks, words, 0),
            }
        }
    }

    /// The second step. With `EXCHANGES`, the rows' old elements take the place of the new ones among the words.
    ///
    /// # Safety
    ///
    /// The bytes that the masks pick may be written, and with `EXCHANGES` read. The words hold the patch's other side.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn cross<const EXCHANGES: bool>(self, words: Words) {
        for register in 0..self.rows.squares * N {
            // A register of words holds a piece of four rows, which are `N` apart.
            let [first, next] = [register, register + 1].map(|register| register / N * Zmm::LANES * N + register % N);
            let rows = [self.row(first), self.row(first + N), self.row(first + 2 * N), self.row(first + 3 * N)];
            let ahead = self.distance(first, next);
            for (step, &mask) in self.masks.iter().enumerate() {
                let place = |lane: usize| words.at(step * Zmm::LANES + lane, register);
                let (mut new, mut old) = ([Zmm::UNINIT; Zmm::LANES], [Zmm::UNINIT; Zmm::LANES]);
                // SAFETY: the caller promises both, and each register is read before it is overwritten.
                unsafe {
                    for (lane, loaded) in new.iter_mut().enumerate() {
                        *loaded = Zmm::load(place(lane));
                    }
                    if EXCHANGES {
                        for (loaded, row) in old.iter_mut().zip(rows) {
                            *loaded = load_row(row.wrapping_add(step * Zmm::BYTES), mask, ahead);
                        }
                        for (lane, crossed) in Zmm::transpose_lanes(old).iter().enumerate() {
                            crossed.store(place(lane));
                        }
                    }
                    for (crossed, row) in Zmm::transpose_lanes(new).iter().zip(rows) {
                        crossed.store_masked(row.wrapping_add(step * Zmm::BYTES), mask);
                    }
                }
            }
        }
    }
}

/// A band with rows outside the matrix.
#[derive(Clone, Copy)]
struct Edge<'a, Rows, const N: usize> {
    side: Side<'a, Rows, N>,
    next: usize,
    shift: usize,
}

impl<Rows: Spacing, const N: usize> Band for Edge<'_, Rows, N> {
    #[cfg_attr(optimised, inline(always))]
    fn shifted(self, bytes: usize) -> Self {
        Self { shift: self.shift.wrapping_add(bytes), ..self }
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_pair(&mut self, ahead: usize) -> (*mut u8, isize, isize) {
        let row = self.next;
        self.next += 1;
        (self.side.row(row).wrapping_add(self.shift), 0, self.side.distance(row, row + ahead))
    }
}

/// Transposes `N` rows within each lane, into a row of words or `BACK`. The next band is `ahead` bytes away.
///
/// # Safety
///
/// The bytes that the masks pick may be read, or to go `BACK` written. There are `N` registers of words for each mask.
#[cfg_attr(optimised, inline(always))]
unsafe fn zip_rows<const N: usize, const BACK: bool>(band: impl Band, masks: &[u64], words: *mut u8, ahead: isize) {
    for (step, &mask) in masks.iter().enumerate() {
        let (mut rows, mut block) = (band.shifted(step * Zmm::BYTES), [Zmm::UNINIT; N]);
        let word = |index: usize| words.wrapping_add((step * N + index) * Zmm::BYTES);
        // SAFETY: the caller promises both.
        unsafe {
            for (index, loaded) in block.iter_mut().enumerate() {
                *loaded = if BACK { Zmm::load(word(index)) } else { load_row(rows.next_row(), mask, ahead) };
            }
            for (index, zipped) in interleave_lanes(block, LANE / N).iter().enumerate() {
                if BACK { zipped.store_masked(rows.next_row(), mask) } else { zipped.store(word(index)) }
            }
        }
    }
}

/// Loads a register of a row, and prefetches that of the row which is `ahead` bytes away and comes next.
///
/// # Safety
///
/// The bytes that the mask picks may be read, and the processor has AVX-512.
#[cfg_attr(optimised, inline(always))]
unsafe fn load_row(src: *const u8, mask: u64, ahead: isize) -> Zmm {
    prefetch_near(src.wrapping_offset(ahead));
    // SAFETY: the caller promises those bytes.
    unsafe { Zmm::load_masked(src, mask) }
}
