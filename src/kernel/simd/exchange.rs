//! Exchanging a matrix with the transpose of another, in registers.

use core::mem::MaybeUninit;
use core::ptr;

use super::spacing::{Band, Even, Spacing};
use super::transpose::load_interleaved;
use super::vector::{LANE, Vector, interleave_lanes, with_registers};

/// Exchanges element `j` of row `i` of the first matrix with element `i` of row `j` of the second.
///
/// # Safety
///
/// The rows of each matrix have no gaps, and as many elements as the other has rows. All the elements are distinct,
/// may be read and written, and have the size that the kernel was chosen for. The processor has its instructions.
pub type ExchangeKernel = unsafe fn(Even, Even);

/// A row this long repays a block of one lane at each end.
const LONG_ROW_BYTES: usize = 256;

/// There is none for single bytes, whose blocks have more rows than there are registers.
pub fn kernel<V: Vector>(size: usize) -> Option<ExchangeKernel> {
    Some(match size {
        2 => exchange::<V, 8, 2>,
        4 => exchange::<V, 4, 4>,
        8 => exchange::<V, 2, 8>,
        _ => return None,
    })
}

/// An [`ExchangeKernel`] for elements of `SIZE` bytes, of which `N` fill a lane.
unsafe fn exchange<V: Vector, const N: usize, const SIZE: usize>(a: Even, b: Even) {
    let [down, across] = [a, b].map(|matrix| matrix.count / N * N);
    // A long row starts with a single lane if that aligns the registers after it, so that none straddles two lines.
    let (width, is_off) = (N * V::LANES, a.first.addr() % V::BYTES == LANE);
    let head = if is_off && across * SIZE >= LONG_ROW_BYTES { N } else { 0 };
    let tail = across - (across - head) % width;
    // SAFETY: the caller promises both matrices and `V`. The blocks cover `down` by `across` elements, and the
    // last loop the others, so each pair changes places once. `MaybeUninit` takes any bytes at any address.
    unsafe {
        with_registers!(V, {
            for i in (0..down).step_by(N) {
                let block = |j: usize| (a.band::<N>(i, j * SIZE), b.band::<N>(j, i * SIZE));
                if head != 0 {
                    exchange_block::<V, N>(block(0), 1);
                }
                for j in (head..tail).step_by(width) {
                    exchange_block::<V, N>(block(j), V::LANES);
                }
                if tail != across {
                    exchange_block::<V, N>(block(tail), 1);
                }
            }
        });
        for i in if across == b.count { down } else { 0 }..a.count {
            for j in if i < down { across } else { 0 }..b.count {
                let (x, y) = (a.band::<1>(i, j * SIZE).next_row(), b.band::<1>(j, i * SIZE).next_row());
                ptr::swap::<MaybeUninit<[u8; SIZE]>>(x.cast(), y.cast());
            }
        }
    }
}

/// Takes few rows of the first matrix, so that they stay cached even if they collide.
///
/// # Safety
///
/// `a` has `N` rows of this many `lanes`, at most a register's, and `b` has a row of one lane for each element of
/// those. The two are apart, and may be read and written. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn exchange_block<V: Vector, const N: usize>((a, b): (impl Band, impl Band), lanes: usize) {
    let (ahead, size) = (N * (lanes - 1), LANE / N);
    let (mut held, mut a_rows, mut b_rows) = ([V::UNINIT; N], a, b);
    // SAFETY: each load and store takes a whole row of `a`, or those of `b` that go with it.
    unsafe {
        for row in &mut held {
            *row = if lanes == V::LANES { V::load(a_rows.next_row()) } else { V::load_lanes(a_rows.next_row(), 0, 0) };
        }
        (held, a_rows) = (interleave_lanes(held, size), a);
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
