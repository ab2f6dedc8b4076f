//! The tile kernel for AVX-512, each of whose stores is as long as a cache line.

use super::ymm::Ymm;
use super::zmm::Zmm;
use crate::kernel::simd::blocks::{Block, kernel_in};
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::dim::Side;
use crate::kernel::simd::spacing::Band;
use crate::kernel::simd::tile::{Kernel, Tile};
use crate::kernel::simd::transpose::{Lanes, load_interleaved};
use crate::kernel::simd::vector::{LANE, Vector, interleave_lanes};

/// Blocks overlap at a tile's ragged edges, so wide ones move more elements twice. Unless rows collide, they are so little
/// faster that they may move only this much of what narrow ones would.
const MOST_SIXTEENTHS: usize = 17;

/// The kernel for this size, if it has one. It takes the same tiles as AVX2's.
pub fn kernel(size: usize) -> Option<Kernel> {
    Some(match size {
        1 => or_narrower::<64, 32, 16>(),
        2 => or_narrower::<32, 16, 8>(),
        4 => or_narrower::<16, 8, 4>(),
        8 => or_narrower::<8, 4, 2>(),
        _ => return None,
    })
}

/// Takes blocks of `SRC` source rows where they suit the tile: with `DST` destination rows, or with `N` if those collide.
/// Otherwise it takes AVX2's, of `DST` by `N`.
const fn or_narrower<const SRC: usize, const DST: usize, const N: usize>() -> Kernel {
    let copy = |tile: &Tile| {
        let [halves, quarters, narrow] = const {
            [
                kernel_in::<Zmm, Halves<N>, SRC, DST>().copy,
                kernel_in::<Zmm, Quarters, SRC, N>().copy,
                kernel_in::<Ymm, Lanes<Ymm>, DST, N>().copy,
            ]
        };
        let (src_rows, dst_rows) = (tile.src_rows.len(), tile.dst_rows.len());
        let are_spread = |pitch: Option<isize>| pitch.is_none_or(|it| is_spread(it, WAYS));
        // There is room for wide blocks without much overlap, and their source rows would not evict one another.
        let is_wide =
            (src_rows == SRC || src_rows > SRC + DST) && (SRC <= usize::from(WAYS) || are_spread(tile.src_pitch));
        let moved_in = |src: usize, dst: usize| src_rows.next_multiple_of(src) * dst_rows.next_multiple_of(dst);
        let kernel = match (is_wide, are_spread(tile.dst_pitch)) {
            (true, true) if dst_rows >= DST && moved_in(SRC, DST) * 16 <= moved_in(DST, N) * MOST_SIXTEENTHS => halves,
            (true, false) if tile.sweep == Side::Dst => quarters,
            _ => narrow,
        };
        // SAFETY: a `Kernel`'s caller promises a valid tile of `DST` source rows and `N` destination rows or more, on a processor
        // that has AVX-512. A block with more on either side is taken only if the tile has them.
        unsafe { kernel(tile) }
    };
    // All three come from `kernel_in`, and so follow pitches as this one does.
    Kernel { copy, ..kernel_in::<Ymm, Lanes<Ymm>, DST, N>() }
}

/// Reads half a register from each source row, and writes a whole one to each destination row. `N` elements fill a lane.
struct Halves<const N: usize>;

impl<const N: usize, const SRC: usize, const DST: usize> Block<SRC, DST> for Halves<N> {
    const SIZE: usize = LANE / N;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        const { assert!(SRC == 4 * N && DST == 2 * N) };
        // SAFETY: a source row of the block is two lanes long, and a destination row a register.
        unsafe {
            let upper = load_interleaved::<Zmm, N>(&mut src, DST, LANE / N);
            let lower = load_interleaved::<Zmm, N>(&mut src, DST, LANE / N);
            for row in 0..N {
                let ((base, low, high), (left, right)) = (dst.next_pair(N), upper[row].zip(lower[row], LANE));
                left.store(base.offset(low));
                right.store(base.offset(high));
            }
        }
    }
}

/// Reads a lane from each source row, and writes a whole register to each of few destination rows.
struct Quarters;

impl<const SRC: usize, const DST: usize> Block<SRC, DST> for Quarters {
    const SIZE: usize = LANE / DST;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        const { assert!(SRC == 4 * DST) };
        let mut rows = [Zmm::UNINIT; DST];
        // SAFETY: a source row of the block is a lane long, and a destination row a register.
        unsafe {
            for row in &mut rows {
                let (second, third) = ({ src }.next_pair(DST).2, { src }.next_pair(2 * DST).2);
                let (base, first, fourth) = src.next_pair(3 * DST);
                *row = Zmm::load_quarters(base.wrapping_offset(first), [second - first, third - first, fourth - first]);
            }
            for row in interleave_lanes(rows, LANE / DST) {
                row.store(dst.next_row());
            }
        }
    }
}
