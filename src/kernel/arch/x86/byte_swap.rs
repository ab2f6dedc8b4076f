//! Exchanging a matrix of bytes with the transpose of another, in AVX-512's registers.
//!
//! Those hold a block of each matrix at once, where AVX2 needs a buffer. Other transposes are no faster in them,
//! since they wait for the caches.

use core::arch::asm;
use core::arch::x86_64::{__m512i, _mm512_setr_epi64};
use core::mem::{MaybeUninit, replace, transmute};

use super::ymm::Ymm;
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::exchange::ExchangeKernel;
use crate::kernel::simd::spacing::{Band, Even, Spacing};
use crate::kernel::simd::vector::{LANE, Vector, riffle_by};

/// Rows in a square block of bytes, and bytes in each row.
const SIDE: usize = 2 * LANE;

/// Rows of each matrix in a tile. The second matrix then keeps half of the nearest cache in use.
const MOST_ROWS: [usize; 2] = [512, 256];

/// Returns `None` for wider elements, and where the rows of either matrix would evict one another.
pub fn kernel(size: usize, pitches: [isize; 2]) -> Option<ExchangeKernel> {
    let suits = size == 1 && pitches.iter().all(|&pitch| is_spread(pitch, WAYS));
    suits.then_some(ExchangeKernel { swap: exchange_bytes, grain: SIDE, most_rows: MOST_ROWS })
}

/// # Safety
///
/// That of [`ExchangeKernel::swap`], for single bytes and a grain of [`SIDE`].
#[target_feature(enable = "avx512bw,avx512vl")]
unsafe fn exchange_bytes(a: Even, b: Even) {
    for i in (0..a.count).step_by(SIDE) {
        for j in (0..b.count).step_by(SIDE) {
            // SAFETY: both counts are multiples of `SIDE`, so each block lies in its matrix. Each row is read before it is written.
            unsafe {
                let (mut a_rows, mut b_rows) = (a.band::<SIDE>(i, j), b.band::<SIDE>(j, i));
                let (mut block, mut unread) = ([Zmm(MaybeUninit::uninit()); LANE], b_rows);
                for rows in &mut block {
                    *rows = Zmm::load_rows(unread.next_pair(LANE));
                }
                block = riffle_by(block, LANE.ilog2(), |a, b| a.zip(b));
                for rows in &mut block {
                    let pair = a_rows.next_pair(LANE);
                    replace(rows, Zmm::load_rows(pair)).store_transposed(pair);
                }
                for rows in riffle_by(block, LANE.ilog2(), |a, b| a.zip(b)) {
                    rows.store_transposed(b_rows.next_pair(LANE));
                }
            }
        }
    }
}

/// A register of any bytes, which holds two rows of a block. Each of its four lanes belongs to one quarter of the block.
#[derive(Clone, Copy)]
struct Zmm(MaybeUninit<__m512i>);

/// A base, and the offsets from it of two rows.
type Rows = (*mut u8, isize, isize);

impl Zmm {
    /// # Safety
    ///
    /// Both rows have [`SIDE`] readable bytes.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    unsafe fn load_rows((base, low, high): Rows) -> Self {
        let out;
        // The first load is a broadcast since LLVM misnames the lower half, `{out:y}`, of the last 16 registers.
        // SAFETY: it reads just those bytes.
        unsafe {
            asm!(
                "vbroadcasti64x4 {out}, [{base}]",
                "vinserti64x4 {out}, {out}, [{base} + {apart}], 1",
                out = out(zmm_reg) out,
                base = in(reg) base.offset(low),
                apart = in(reg) high - low,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        Self(out)
    }

    /// Swaps the middle lanes, which moves each transposed quarter of a block to its place, and stores the rows.
    ///
    /// # Safety
    ///
    /// Both rows have [`SIDE`] writable bytes.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    unsafe fn store_transposed(self, (base, low, high): Rows) {
        let order = _mm512_setr_epi64(0, 1, 4, 5, 2, 3, 6, 7);
        let rows;
        // SAFETY: the instruction only rearranges a register. Its halves are the rows, which the caller says are writable.
        unsafe {
            asm!(
                "vpermq {}, {}, {}",
                lateout(zmm_reg) rows,
                in(zmm_reg) order,
                in(zmm_reg) self.0,
                options(pure, nomem, nostack, preserves_flags),
            );
            let [first, second] = transmute::<MaybeUninit<__m512i>, [Ymm; 2]>(rows);
            first.store(base.offset(low));
            second.store(base.offset(high));
        }
    }

    /// Alternates the registers' bytes: those of each lane's low half, and those of its high half.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn zip(self, other: Self) -> (Self, Self) {
        let (low, high);
        // SAFETY: these only rearrange registers.
        unsafe {
            asm!(
                "vpunpcklbw {low}, {a}, {b}",
                "vpunpckhbw {high}, {a}, {b}",
                low = out(zmm_reg) low,
                high = lateout(zmm_reg) high,
                a = in(zmm_reg) self.0,
                b = in(zmm_reg) other.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        (Self(low), Self(high))
    }
}
