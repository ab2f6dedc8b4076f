//! Tile kernels that transpose in registers, for elements of 1, 2, 4, 8 and 16 bytes.

use core::marker::PhantomData;
use core::ptr;

use super::blocks::{Block, kernel, kernel_in};
use super::spacing::{Band, Even};
use super::tile::Kernel;
use super::vector::{LANE, OneLane, TwoLanes, Vector, interleave_lanes};

/// The elements in each row of a block that a closure's loop transposes.
pub const BLOCK_WIDTH: usize = 8;

/// The widest kernel for this size.
pub fn two_lane_kernel<V: TwoLanes>(size: usize) -> Option<Kernel> {
    Some(match size {
        1 => kernel_in::<V, Lanes<V>, 32, 16>(),
        2 => kernel_in::<V, Lanes<V>, 16, 8>(),
        4 => kernel_in::<V, Lanes<V>, 8, 4>(),
        8 => kernel_in::<V, Lanes<V>, 4, 2>(),
        16 => kernel_in::<V, Lanes<V>, 2, 1>(),
        _ => return None,
    })
}

/// For 16 to 31 source rows of single bytes, which are too few for [`two_lane_kernel`].
pub fn few_rows_kernel<V: TwoLanes>(size: usize) -> Option<Kernel> {
    (size == 1).then(kernel_in::<V, WholeRegisters<V>, 16, 32>)
}

/// Best first. The later ones serve tiles that are too narrow, on one side, to fill a lane.
pub fn one_lane_kernels<V: OneLane>(size: usize) -> &'static [Kernel] {
    match size {
        1 => {
            &const {
                [
                    kernel::<Lanes<V>, 16, 16>(),
                    kernel::<PartLanes<V, 1, 8>, 8, 8>(),
                    kernel::<PartLanes<V, 1, 16>, 16, 4>(),
                    kernel::<PartLanes<V, 1, 4>, 4, 4>(),
                ]
            }
        }
        2 => {
            &const {
                [kernel::<Lanes<V>, 8, 8>(), kernel::<PartLanes<V, 2, 4>, 4, 4>(), kernel::<PartLanes<V, 2, 8>, 8, 2>()]
            }
        }
        4 => {
            &const {
                [
                    kernel::<Lanes<V>, 4, 4>(),
                    kernel::<PartLanes<V, 4, 4>, 4, 3>(),
                    kernel::<PartLanes<V, 4, 4>, 3, 4>(),
                    kernel::<PartLanes<V, 4, 4>, 4, 2>(),
                    kernel::<PartLanes<V, 4, 2>, 2, 4>(),
                    kernel::<PartLanes<V, 4, 4>, 3, 3>(),
                ]
            }
        }
        8 => &const { [kernel::<Lanes<V>, 2, 2>()] },
        _ => &[],
    }
}

/// Reads one lane from each source row, and writes a whole register to each destination row.
/// Pairing the lanes as they load saves the slowest shuffles, those that cross lanes.
pub struct Lanes<V>(PhantomData<V>);

impl<V: Vector, const SRC: usize, const DST: usize> Block<SRC, DST> for Lanes<V> {
    const SIZE: usize = LANE / DST;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        const { assert!(SRC == DST * V::LANES) };
        // SAFETY: a source row of the block is a lane long, and a destination row a register.
        unsafe {
            if DST == 16 {
                // All sixteen at once would leave no register to work in.
                let upper = load_interleaved::<V, 8>(&mut src, SRC - DST, 1);
                let lower = load_interleaved::<V, 8>(&mut src, SRC - DST, 1);
                for pair in 0..8 {
                    let (even, odd) = upper[pair].zip(lower[pair], 8);
                    even.store(dst.next_row());
                    odd.store(dst.next_row());
                }
            } else {
                for row in load_interleaved::<V, DST>(&mut src, SRC - DST, LANE / DST) {
                    row.store(dst.next_row());
                }
            }
        }
    }
}

/// The reverse of [`Lanes`]: reads a whole register from each source row, and writes one lane to each destination row.
struct WholeRegisters<V>(PhantomData<V>);

impl<V: TwoLanes> Block<16, 32> for WholeRegisters<V> {
    const SIZE: usize = 1;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        // SAFETY: a source row of the block is a register long, and a destination row a lane.
        unsafe {
            let mut halves = [[V::UNINIT; 8]; 2];
            for half in &mut halves {
                for row in half.iter_mut() {
                    *row = V::load(src.next_row());
                }
                *half = interleave_lanes(*half, 1);
            }
            let [upper, lower] = halves;
            for pair in 0..8 {
                for rows in <[V; 2]>::from(upper[pair].zip(lower[pair], 8)) {
                    let ((base, low, high), [first, second]) = (dst.next_pair(16), rows.lanes());
                    first.store(base.offset(low));
                    second.store(base.offset(high));
                }
            }
        }
    }
}

/// Interleaves a lane of each of the next `N` rows, and likewise of those `ahead` of them. A register of four lanes
/// takes two from each row.
///
/// # Safety
///
/// Each of those rows has those lanes, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn load_interleaved<V: Vector, const N: usize>(src: &mut impl Band, ahead: usize, unit: usize) -> [V; N] {
    let mut rows = [V::UNINIT; N];
    // SAFETY: the caller promises `V`, and the lanes of each of the `N` rows and of those `ahead` of them.
    unsafe {
        for row in &mut rows {
            let (base, low, high) = src.next_pair(ahead);
            *row = V::load_lanes(base, low, high);
        }
        interleave_lanes(rows, unit)
    }
}

/// Makes `HEIGHT` adjoining rows of [`BLOCK_WIDTH`] elements from as many columns, which are `step` bytes apart.
///
/// # Safety
///
/// Each column is a lane of `HEIGHT` elements, at most 4, and may be read. `rows` may be written. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn columns_to_rows<V: TwoLanes, T, const HEIGHT: usize>(rows: *mut T, columns: *mut T, step: isize) {
    for column in (0..BLOCK_WIDTH).step_by(2 * HEIGHT) {
        // SAFETY: a register has room for an element of `2 * HEIGHT` columns, and those are among the block's.
        unsafe {
            let mut band =
                Even { first: columns.byte_offset(column as isize * step).cast(), pitch: step, count: HEIGHT };
            for (row, register) in load_interleaved::<V, HEIGHT>(&mut band, HEIGHT, size_of::<T>()).iter().enumerate() {
                register.store(rows.add(row * BLOCK_WIDTH + column).cast());
            }
        }
    }
}

/// Keeps each source row in the start of a register, with their number rounded up to `N`. The
/// compiler drops the shuffles whose results go unused.
struct PartLanes<V, const SIZE: usize, const N: usize>(PhantomData<V>);

impl<V: OneLane, const SIZE: usize, const N: usize, const SRC: usize, const DST: usize> Block<SRC, DST>
    for PartLanes<V, SIZE, N>
{
    const SIZE: usize = SIZE;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(mut src: impl Band, mut dst: impl Band) {
        const { assert!(SRC.next_power_of_two() == N && DST * SIZE <= LANE) };
        // SAFETY: a source row has `DST` elements. After interleaving, the block holds the
        // destination's rows, of `SRC` elements each, `N` elements apart.
        unsafe {
            let mut block = [V::UNINIT; N];
            for row in &mut block[..SRC] {
                *row = V::load_start(src.next_row(), DST * SIZE);
            }
            block = interleave_lanes(block, SIZE);
            for row in 0..DST {
                let transposed = block.as_ptr().cast::<u8>().add(row * N * SIZE);
                ptr::copy_nonoverlapping(transposed, dst.next_row(), SRC * SIZE);
            }
        }
    }
}
