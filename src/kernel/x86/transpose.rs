//! Tile kernels that transpose in registers, for elements of 1, 2, 4, 8 and 16 bytes.

use core::marker::PhantomData;
use core::ptr;

use super::vector::{LANE, Vector, interleave_lanes};
use super::xmm::Xmm;
use super::ymm::Ymm;
use crate::kernel::axes::Pointers;
use crate::kernel::blocks::{Block, cover, kernel};
use crate::kernel::tile::{Kernel, Tile};

pub(super) fn avx2_kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        1 => cover_avx2::<32, 16>,
        2 => cover_avx2::<16, 8>,
        4 => cover_avx2::<8, 4>,
        8 => cover_avx2::<4, 2>,
        16 => cover_avx2::<2, 1>,
        _ => return None,
    };
    Some(Kernel { copy, src_rows: Ymm::BYTES / size, dst_rows: LANE / size })
}

/// Best first. The later ones serve tiles that are too narrow, on one side, to fill a lane.
pub(super) fn sse2_kernels(size: usize) -> &'static [Kernel] {
    match size {
        1 => {
            &const {
                [
                    kernel::<Lanes<Xmm>, 16, 16>(),
                    kernel::<PartLanes<1, 8>, 8, 8>(),
                    kernel::<PartLanes<1, 16>, 16, 4>(),
                    kernel::<PartLanes<1, 4>, 4, 4>(),
                ]
            }
        }
        2 => {
            &const { [kernel::<Lanes<Xmm>, 8, 8>(), kernel::<PartLanes<2, 4>, 4, 4>(), kernel::<PartLanes<2, 8>, 8, 2>()] }
        }
        4 => {
            &const {
                [
                    kernel::<Lanes<Xmm>, 4, 4>(),
                    kernel::<PartLanes<4, 4>, 4, 3>(),
                    kernel::<PartLanes<4, 4>, 3, 4>(),
                    kernel::<PartLanes<4, 4>, 4, 2>(),
                    kernel::<PartLanes<4, 2>, 2, 4>(),
                ]
            }
        }
        8 => &const { [kernel::<Lanes<Xmm>, 2, 2>()] },
        _ => &[],
    }
}

/// # Safety
///
/// As for [`cover`].
#[target_feature(enable = "avx2")]
unsafe fn cover_avx2<const SRC: usize, const DST: usize>(tile: &Tile) {
    // SAFETY: the same conditions.
    unsafe { cover::<Lanes<Ymm>, SRC, DST>(tile) }
}

/// Reads one lane from each source row, and writes a whole register to each destination row.
/// Pairing the lanes as they load saves the slowest shuffles, those that cross lanes.
pub(super) struct Lanes<V>(PhantomData<V>);

impl<V: Vector, const SRC: usize, const DST: usize> Block<SRC, DST> for Lanes<V> {
    const SIZE: usize = LANE / DST;

    #[inline(always)]
    unsafe fn copy(at: Pointers, src_rows: &[isize; SRC], dst_rows: &[isize; DST]) {
        const { assert!(SRC == DST * V::LANES) };
        // SAFETY: a source row of the block is a lane long, and a destination row a register.
        unsafe {
            let mut block = [V::UNINIT; DST];
            for row in 0..DST {
                block[row] = V::load_lanes(at.src, src_rows[row], src_rows[SRC - DST + row]);
            }
            block = interleave_lanes(block, LANE / DST);
            for row in 0..DST {
                block[row].store(at.dst.offset(dst_rows[row]));
            }
        }
    }
}

/// Keeps each source row in the start of a register, with their number rounded up to `N`. The
/// compiler drops the shuffles whose results go unused.
struct PartLanes<const SIZE: usize, const N: usize>;

impl<const SIZE: usize, const N: usize, const SRC: usize, const DST: usize> Block<SRC, DST> for PartLanes<SIZE, N> {
    const SIZE: usize = SIZE;

    #[inline(always)]
    unsafe fn copy(at: Pointers, src_rows: &[isize; SRC], dst_rows: &[isize; DST]) {
        const { assert!(SRC.next_power_of_two() == N && DST * SIZE <= LANE) };
        // SAFETY: a source row has `DST` elements. After interleaving, the block holds the
        // destination's rows, of `SRC` elements each, `N` elements apart.
        unsafe {
            let mut block = [Xmm::UNINIT; N];
            for row in 0..SRC {
                block[row] = Xmm::load_start(at.src.offset(src_rows[row]), DST * SIZE);
            }
            block = interleave_lanes(block, SIZE);
            for (row, &dst_row) in dst_rows.iter().enumerate() {
                let transposed = block.as_ptr().cast::<u8>().add(row * N * SIZE);
                ptr::copy_nonoverlapping(transposed, at.dst.offset(dst_row), SRC * SIZE);
            }
        }
    }
}
