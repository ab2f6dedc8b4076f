//! Exchanging a matrix with the transpose of another, in registers.

use core::mem::MaybeUninit;
use core::ptr;

use super::cache::{LINE, WAYS, is_spread};
use super::hints::opaque;
use super::spacing::{Band, Even, Spacing};
use super::transpose::load_interleaved;
use super::vector::{LANE, Vector, interleave_lanes, with_registers};
use super::words::{place_of_lane, zip_band};
use crate::kernel::buffer::buffer;

/// A function that exchanges element `j` of row `i` of one matrix with element `i` of row `j` of another.
#[derive(Clone, Copy)]
pub struct ExchangeKernel {
    /// # Safety
    ///
    /// The rows of each matrix have no gaps, and as many elements as the other has rows. All the elements are distinct,
    /// may be read and written, and have the size that the kernel was chosen for. The processor has its instructions.
    /// Each matrix has a multiple of `grain` rows, at least `least_rows`, and at most its `most_rows`.
    pub swap: unsafe fn(Even, Even),
    pub grain: usize,
    /// The fewest rows in either matrix: `grain` itself, or if that is 1, any number up to half of the `most_rows`.
    pub least_rows: usize,
    /// For each matrix, a multiple of `grain`.
    pub most_rows: [usize; 2],
}

/// The most bytes in a row of the second matrix, and the most rows that it has in a buffer.
pub const ROW_BYTES: usize = 512;
const STAGED_ROWS: usize = 128;

/// Where rows collide only a little, this many of them still fit the nearest cache together.
const FEW_ROWS: usize = 16;

/// A row this long repays a block of one lane at each end.
const LONG_ROW_BYTES: usize = 256;

/// A kernel runs along a few rows of the first matrix, and so down many rows of the second, which are `pitch` bytes
/// apart. If those would evict one another, they go through a buffer. Single bytes always do here, since a block of
/// them would have more rows than there are registers.
pub fn kernel<V: Vector>(size: usize, pitch: isize) -> Option<ExchangeKernel> {
    let side = ROW_BYTES.checked_div(size)?;
    let most_rows = [side, if is_spread(pitch, WAYS) { side } else { FEW_ROWS }];
    let direct = |swap| ExchangeKernel { swap, grain: 1, least_rows: 1, most_rows };
    let grain = V::BYTES / size;
    let staged = |swap| ExchangeKernel { swap, grain, least_rows: grain, most_rows: [side, STAGED_ROWS] };
    Some(match (size, is_spread(pitch, 2 * WAYS)) {
        (1, _) => staged(exchange_staged::<V, 4, 4>),
        (2, false) => staged(exchange_staged::<V, 4, 2>),
        (4, false) => staged(exchange_staged::<V, 4, 1>),
        (8, false) => staged(exchange_staged::<V, 2, 1>),
        (2, true) => direct(exchange_direct::<V, 8, 2>),
        (4, true) => direct(exchange_direct::<V, 4, 4>),
        (8, true) => direct(exchange_direct::<V, 2, 8>),
        _ => return None,
    })
}

/// # Safety
///
/// That of [`ExchangeKernel::swap`], for elements of `SIZE` bytes, of which `N` fill a lane.
unsafe fn exchange_direct<V: Vector, const N: usize, const SIZE: usize>(a: Even, b: Even) {
    let [down, across] = [a, b].map(|matrix| matrix.count / N * N);
    // SAFETY: the caller promises both matrices and `V`. The blocks cover `down` by `across` elements, and the
    // last loop the others, so each pair changes places once. `MaybeUninit` takes any bytes at any address.
    unsafe {
        with_registers!(V, exchange::<V, N, 1>(Even { count: down, ..a }, Even { count: across, ..b }));
        for i in if across == b.count { down } else { 0 }..a.count {
            for j in if i < down { across } else { 0 }..b.count {
                let (x, y) = (a.band::<1>(i, j * SIZE).next_row(), b.band::<1>(j, i * SIZE).next_row());
                ptr::swap::<MaybeUninit<[u8; SIZE]>>(x.cast(), y.cast());
            }
        }
    }
}

/// Zips each `BAND` rows of the second matrix into a row of words in a buffer, exchanges the words, and transposes
/// them back. `N` words fill a lane. No step takes more than `N` rows of either matrix at a time.
///
/// # Safety
///
/// That of [`ExchangeKernel::swap`], with the grain and the rows that [`kernel`] gives.
unsafe fn exchange_staged<V: Vector, const N: usize, const BAND: usize>(a: Even, b: Even) {
    const { assert!(ROW_BYTES.is_multiple_of(V::BYTES) && STAGED_ROWS.is_multiple_of(V::BYTES)) };
    // Each `BAND` rows of `b` make one here. A line of padding keeps those from colliding too.
    buffer!(buffer: STAGED_ROWS * (ROW_BYTES + LINE));
    let (size, registers) = (LANE / N / BAND, a.count * (LANE / N / BAND) / V::BYTES);
    let zipped = Even { first: buffer, pitch: (registers * BAND * V::BYTES + LINE) as isize, count: b.count / BAND };
    // SAFETY: the caller promises both matrices and `V`, and `b` has at most `STAGED_ROWS` rows of `ROW_BYTES`, so
    // the buffer has room for all its bands.
    unsafe {
        with_registers!(V, {
            let band_of_b = |band: usize| (b.band::<BAND>(band * BAND, 0), zipped.band::<1>(band, 0).next_row());
            for (rows, words) in (0..zipped.count).map(band_of_b) {
                zip_band::<V, BAND>(rows, words, registers, size);
            }
            exchange::<V, N, BAND>(a, zipped);
            // The last rows to be read are the likeliest to be cached still.
            for (rows, words) in (0..zipped.count).rev().map(band_of_b) {
                for step in 0..registers {
                    let (mut rows, mut block) = (rows.shifted(step * V::BYTES), [V::UNINIT; BAND]);
                    for (index, register) in block.iter_mut().enumerate() {
                        *register = V::load(words.add((step * BAND + index) * V::BYTES));
                    }
                    for row in interleave_lanes(block, LANE / BAND) {
                        row.store(rows.next_row());
                    }
                }
            }
        });
    }
}

/// Exchanges `a` with a matrix of words, each of which has the elements of `BAND` rows. `N` words fill a lane.
///
/// The lanes come back in another order than they went in: row by row, and not word by word.
///
/// # Safety
///
/// `words` is what [`zip_band`] makes of a matrix that fits `a` as [`ExchangeKernel::swap`] says, or is that matrix
/// if `BAND` is 1. Both have a multiple of `N` rows, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn exchange<V: Vector, const N: usize, const BAND: usize>(a: Even, words: Even) {
    // A long row starts with a single lane if that aligns the registers after it, so that none straddles two lines.
    let (word, width, is_off) = (LANE / N, N * V::LANES, a.first.addr() % V::BYTES == LANE);
    let head = if is_off && words.count * word >= LONG_ROW_BYTES { N } else { 0 };
    let (blocks, has_tail) = ((words.count - head) / width, !(words.count - head).is_multiple_of(width));
    for band in 0..a.count / N {
        let mut ours = a.first.wrapping_offset((band * N) as isize * a.pitch);
        let mut theirs = words.first.wrapping_add(place_of_lane::<V, BAND>(band));
        let mut next_block = |lanes: usize| {
            // The second band is that of the first lane. Any second lane's rows are `N` further on.
            let block = (Even { first: ours, count: N, ..a }, Even { first: theirs, count: N, ..words });
            // If the compiler could see this step, it would keep a pointer to each row, and run out of registers.
            theirs = opaque(theirs.wrapping_offset((N * lanes) as isize * words.pitch));
            ours = ours.wrapping_add(lanes * LANE);
            block
        };
        // SAFETY: the blocks cover both matrices, so each pair of words changes places once.
        unsafe {
            if head != 0 {
                exchange_block::<V, N>(next_block(1), 1, word / BAND);
            }
            for _ in 0..blocks {
                exchange_block::<V, N>(next_block(V::LANES), V::LANES, word / BAND);
            }
            if has_tail {
                exchange_block::<V, N>(next_block(1), 1, word / BAND);
            }
        }
    }
}

/// Takes few rows of the first matrix, so that they stay cached even if they collide. Those are interleaved in pieces
/// of `unit` bytes, and the second matrix is transposed in pieces of which `N` fill a lane.
///
/// # Safety
///
/// `a` has `N` rows of this many `lanes`: one, or a register's. `b` has `N` rows of one lane for each of those
/// lanes. The two are apart, and may be read and written. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn exchange_block<V: Vector, const N: usize>((a, b): (impl Band, impl Band), lanes: usize, unit: usize) {
    let (ahead, size) = (N * (lanes - 1), LANE / N);
    let (mut held, mut a_rows, mut b_rows) = ([V::UNINIT; N], a, b);
    // SAFETY: each load and store takes a whole row of `a`, or those of `b` that go with it.
    unsafe {
        for row in &mut held {
            *row = if lanes == V::LANES { V::load(a_rows.next_row()) } else { V::load_lanes(a_rows.next_row(), 0, 0) };
        }
        (held, a_rows) = (interleave_lanes(held, unit), a);
        for row in load_interleaved::<V, N>(&mut { b }, ahead, size) {
            ptr::copy_nonoverlapping((&raw const row).cast(), a_rows.next_row(), lanes * LANE);
        }
        for rows in held {
            let (base, low, high) = b_rows.next_pair(ahead);
            for (lane, offset) in [low, high].into_iter().enumerate().take(lanes) {
                ptr::copy_nonoverlapping((&raw const rows).cast::<u8>().add(lane * LANE), base.offset(offset), LANE);
            }
        }
    }
}
