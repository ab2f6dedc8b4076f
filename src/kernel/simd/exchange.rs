//! Exchanging a matrix with the transpose of another, in registers.

use core::mem::MaybeUninit;
use core::ptr;

use super::spacing::{Band, Even, Spacing};
use super::transpose::load_interleaved;
use super::vector::{LANE, Vector, with_registers};

/// Exchanges element `j` of row `i` of the first matrix with element `i` of row `j` of the second.
///
/// # Safety
///
/// The rows of each matrix have no gaps, and as many elements as the other has rows. All the elements are distinct,
/// may be read and written, and have the size that the kernel was chosen for. The processor has its instructions.
pub type ExchangeKernel = unsafe fn(Even, Even);

/// `Narrow` is for elements of 1 and 2 bytes, whose blocks have too many rows to hold in `Wide` registers.
pub fn kernel<Narrow: Vector, Wide: Vector>(size: usize) -> Option<ExchangeKernel> {
    Some(match size {
        1 => exchange::<Narrow, 16, 1>,
        2 => exchange::<Narrow, 8, 2>,
        4 => exchange::<Wide, 4, 4>,
        8 => exchange::<Wide, 2, 8>,
        _ => return None,
    })
}

/// An [`ExchangeKernel`] for elements of `SIZE` bytes, of which `N` fill a lane.
unsafe fn exchange<V: Vector, const N: usize, const SIZE: usize>(a: Even, b: Even) {
    let side = N * V::LANES;
    let [down, across] = [a, b].map(|matrix| matrix.count / side * side);
    // SAFETY: the caller promises both matrices and `V`. The blocks cover `down` by `across` elements, and the
    // last loop the others, so each pair changes places once. `MaybeUninit` takes any bytes at any address.
    unsafe {
        with_registers!(V, {
            for i in (0..down).step_by(side) {
                for j in (0..across).step_by(side) {
                    exchange_block::<V, N>(a.band::<N>(i, j * SIZE), b.band::<N>(j, i * SIZE));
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

/// # Safety
///
/// Each band starts a square whose rows are a register long. The two are apart, and may be read and
/// written. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn exchange_block<V: Vector, const N: usize>(a: impl Band, b: impl Band) {
    let (ahead, size) = (N * (V::LANES - 1), LANE / N);
    let (mut held, mut a_rows, mut b_rows) = ([[V::UNINIT; N]; 2], a, b);
    // SAFETY: each load takes one lane from every row of a square, and each store fills a row.
    unsafe {
        for (lane, rows) in held[..V::LANES].iter_mut().enumerate() {
            *rows = load_interleaved::<V, N>(&mut a.shifted(lane * LANE), ahead, size);
        }
        for lane in 0..V::LANES {
            for row in load_interleaved::<V, N>(&mut b.shifted(lane * LANE), ahead, size) {
                row.store(a_rows.next_row());
            }
        }
        for row in held[..V::LANES].as_flattened() {
            row.store(b_rows.next_row());
        }
    }
}
