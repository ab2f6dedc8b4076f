//! Tile kernels that transpose in registers, for elements of 1, 2, 4, 8 and 16 bytes.

use core::marker::PhantomData;
use core::ptr;

use super::super::axes::Pointers;
use super::super::blocks::{Block, cover, square};
use super::super::tile::{Kernel, Tile};
use super::vector::{LANE, Vector, Xmm, Ymm, interleave_lanes};

pub(super) fn avx2_kernel(size: usize) -> Option<Kernel> {
    let copy = match size {
        1 => cover_avx2::<32, 16>,
        2 => cover_avx2::<16, 8>,
        4 => cover_avx2::<8, 4>,
        8 => cover_avx2::<4, 2>,
        16 => cover_avx2::<2, 1>,
        _ => return None,
    };
    Some(Kernel {
        copy,
        src_rows: Ymm::BYTES / size,
        dst_rows: LANE / size,
    })
}

pub(super) fn sse2_kernel(size: usize) -> Option<Kernel> {
    match size {
        1 => Some(square::<Lanes<Xmm>, 16>()),
        2 => Some(square::<Lanes<Xmm>, 8>()),
        4 => Some(square::<Lanes<Xmm>, 4>()),
        8 => Some(square::<Lanes<Xmm>, 2>()),
        _ => None,
    }
}

/// An SSE2 kernel for tiles that have only `rows` rows on one side, too few to fill a lane.
pub(super) fn part_lane_kernel(size: usize, rows: usize) -> Option<Kernel> {
    match (size, rows) {
        (1, 8..) => Some(square::<PartLanes<1>, 8>()),
        (1, 4..) => Some(square::<PartLanes<1>, 4>()),
        (2, 4..) => Some(square::<PartLanes<2>, 4>()),
        _ => None,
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

/// Keeps each row in the start of a register. The compiler drops the shuffles of the unused rest.
struct PartLanes<const SIZE: usize>;

impl<const SIZE: usize, const N: usize> Block<N, N> for PartLanes<SIZE> {
    const SIZE: usize = SIZE;

    #[inline(always)]
    unsafe fn copy(at: Pointers, src_rows: &[isize; N], dst_rows: &[isize; N]) {
        let row_bytes = const {
            assert!(N * SIZE <= LANE);
            N * SIZE
        };
        // SAFETY: the block's rows are `row_bytes` long, and so fit in a register each.
        unsafe {
            let mut block = [Xmm::UNINIT; N];
            for row in 0..N {
                block[row] = Xmm::load_start(at.src.offset(src_rows[row]), row_bytes);
            }
            block = interleave_lanes(block, SIZE);
            for (row, &dst_row) in dst_rows.iter().enumerate() {
                let transposed = block.as_ptr().cast::<u8>().add(row * row_bytes);
                ptr::copy_nonoverlapping(transposed, at.dst.offset(dst_row), row_bytes);
            }
        }
    }
}
