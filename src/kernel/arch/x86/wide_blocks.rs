//! The tile kernel for AVX-512, each of whose stores is as long as a cache line.

use super::ymm::Ymm;
use super::zmm::Zmm;
use crate::kernel::simd::blocks::{Block, kernel_in};
use crate::kernel::simd::cache::{WAYS, is_spread};
use crate::kernel::simd::spacing::Band;
use crate::kernel::simd::tile::{Kernel, Tile};
use crate::kernel::simd::transpose::{Lanes, load_interleaved};
use crate::kernel::simd::vector::{LANE, Vector};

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

/// Takes blocks of `SRC` by `DST` elements where they suit the tile, and otherwise AVX2's, of `DST` by `N`.
const fn or_narrower<const SRC: usize, const DST: usize, const N: usize>() -> Kernel {
    let copy = |tile: &Tile| {
        let [wide, narrow] =
            const { [kernel_in::<Zmm, Halves<N>, SRC, DST>().copy, kernel_in::<Ymm, Lanes<Ymm>, DST, N>().copy] };
        // SAFETY: a `Kernel`'s caller promises a valid tile of a narrow block or more, on a processor that has AVX-512.
        // A tile that suits wide blocks has at least one.
        unsafe { if suits::<SRC, DST>(tile) { wide(tile) } else { narrow(tile) } }
    };
    Kernel { copy, ..kernel_in::<Ymm, Lanes<Ymm>, DST, N>() }
}

/// Whether the tile has room for such blocks without much overlap, and their rows would not evict one another.
fn suits<const SRC: usize, const DST: usize>(tile: &Tile) -> bool {
    let (src_rows, are_spread) =
        (tile.src_rows.len(), |pitch: Option<isize>| pitch.is_none_or(|it| is_spread(it, WAYS)));
    (src_rows == SRC || src_rows > SRC + DST)
        && tile.dst_rows.len() >= DST
        && (SRC <= usize::from(WAYS) || are_spread(tile.src_pitch))
        && are_spread(tile.dst_pitch)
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
