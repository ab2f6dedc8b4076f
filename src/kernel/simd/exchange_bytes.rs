//! Exchanging a matrix of single bytes with the transpose of another, without a buffer.
//!
//! A *square* has a lane of each of 16 rows. Sixteen registers hold two: one in their low lanes, and the one that it changes
//! places with in their high lanes. The same shuffles then transpose both, and none crosses lanes.

use core::mem::transmute_copy;

use super::cache::{SWEEP, WAYS, is_spread};
use super::exchange::ExchangeKernel;
use super::hints::opaque;
use super::spacing::{Band, Even, Spacing};
use super::vector::{LANE, TwoLanes, Vector, interleave_lanes, with_registers};

const MOST_ROWS: [usize; 2] = [4 * SWEEP, SWEEP];

/// Returns `None` for other sizes, and where the rows of either matrix would evict one another. Those of a narrow edge,
/// which has no `pitches`, are too few or too short for that to matter.
pub fn kernel<V: TwoLanes>(size: usize, pitches: Option<[isize; 2]>) -> Option<ExchangeKernel> {
    let suits = size == 1 && pitches.into_iter().flatten().all(|pitch| is_spread(pitch, WAYS));
    suits.then_some(ExchangeKernel { swap: exchange::<V>, grain: 1, least_rows: LANE, most_rows: MOST_ROWS })
}

/// Where a side is no multiple of a square's, its last squares overlap those before them. They are read before anything
/// is written, so a byte that two squares share gets the same value from both.
///
/// # Safety
///
/// That of [`ExchangeKernel::swap`], for the [`kernel`].
unsafe fn exchange<V: TwoLanes>(a: Even, b: Even) {
    let [down, across] = [a, b].map(|matrix| matrix.count / LANE * LANE);
    let [last_i, last_j] = [a, b].map(|matrix| matrix.count - LANE);
    let bottom = (0..if down == a.count { 0 } else { b.count }).step_by(LANE).map(move |j| (last_i, j.min(last_j)));
    let right = (0..if across == b.count { 0 } else { down }).step_by(LANE).map(move |i| (i, last_j));
    // SAFETY: no square starts after `last_i` or `last_j`, so each lies in its matrix. The caller promises those and `V`.
    unsafe {
        with_registers!(V, {
            let squares = |[a, b]: [Even; 2], (i, j)| [a.band::<LANE>(i, j), b.band::<LANE>(j, i)];
            let mut held = [[V::UNINIT; LANE]; (MOST_ROWS[0] + MOST_ROWS[1]) / LANE];
            let edges = bottom.chain(right);
            for (index, corner) in edges.clone().enumerate() {
                let mut rows = held[index].iter_mut();
                transpose_both(squares([a, b], corner), |both| *rows.next().expect("a square's row") = both);
            }
            for i in (0..down).step_by(LANE) {
                for j in (0..across).step_by(LANE) {
                    // If the compiler saw that these are the rows that it loads, it would keep their addresses on the stack.
                    let mut rows = squares([a, b].map(|matrix| Even { first: opaque(matrix.first), ..matrix }), (i, j));
                    transpose_both::<V>(
                        squares([a, b], (i, j)),
                        #[cfg_attr(optimised, inline(always))]
                        |both| store_crossed(both, &mut rows),
                    );
                }
            }
            for (corner, square) in edges.zip(&held) {
                let mut rows = squares([a, b], corner);
                square.iter().for_each(|&both| store_crossed(both, &mut rows));
            }
        });
    }
}

/// Reads two squares whole, and then hands `take` each row of their transposes: the first one's in the low lane.
///
/// # Safety
///
/// Both squares may be read, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn transpose_both<V: TwoLanes>([mut a, mut b]: [impl Band; 2], mut take: impl FnMut(V)) {
    // SAFETY: each load takes a row of a square, and a register is two lanes of any bytes.
    unsafe {
        // All sixteen rows at once would leave no register to work in.
        let mut halves = [[V::UNINIT; LANE / 2]; 2];
        for half in &mut halves {
            for both in half.iter_mut() {
                *both = transmute_copy(&[V::Lane::load(a.next_row()), V::Lane::load(b.next_row())]);
            }
            *half = interleave_lanes(*half, 1);
        }
        for (upper, lower) in halves[0].into_iter().zip(halves[1]) {
            let (even, odd) = upper.zip(lower, LANE / 2);
            take(even);
            take(odd);
        }
    }
}

/// Stores each lane to the next row of the square that it did not come from.
///
/// # Safety
///
/// Those rows may be written, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn store_crossed<V: TwoLanes>(both: V, [a, b]: &mut [impl Band; 2]) {
    // SAFETY: the caller promises both rows, each of which is a lane long.
    unsafe {
        let [low, high] = both.lanes();
        low.store(b.next_row());
        high.store(a.next_row());
    }
}
