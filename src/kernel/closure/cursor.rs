//! One pointer into each operand of a job, with their element types.

use super::block::{self, Block};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::strategy::apply::batch::OPERANDS;
use crate::walk::Panel;

/// A pointer into each operand of a job: a tuple of `*mut T`.
pub trait Cursor: Copy {
    /// A [`Block`] for each operand.
    type Blocks;
    const BLANK_BLOCKS: Self::Blocks;

    const OPERANDS: usize;

    /// Bytes in each operand's elements, and then a 0.
    const SIZES: &[usize];

    /// Whether there is one source, whose elements have another size than the destination's.
    const CHANGES_SIZE: bool;

    /// Whether there is at most one source, and all elements are single bytes.
    const HAS_ONLY_BYTES: bool;

    fn new(addresses: &[*mut u8; OPERANDS]) -> Self;

    /// Moves the first `LEADING` pointers by `leading` elements, and each other one by `others`.
    ///
    /// # Safety
    ///
    /// Each arrives at an element of its operand.
    unsafe fn add<const LEADING: usize>(self, leading: usize, others: isize) -> Self;

    /// Moves each pointer by its own number of bytes, so many times.
    fn step(self, strides: &[isize; OPERANDS], times: usize) -> Self;

    /// The same pointers, with the compiler unable to see how they were computed.
    fn hidden(self) -> Self;

    fn first(self) -> *mut u8;

    fn with_first(self, first: *mut u8) -> Self;

    /// Loads each operand's block of the matrix, from here on, and returns the starts of the `blocks`.
    ///
    /// # Safety
    ///
    /// This is a step of a batch with such a matrix as `Stepping::Blocks` has, and `HEIGHT` is its `block_height`.
    unsafe fn load_blocks<const HEIGHT: usize>(self, blocks: &mut Self::Blocks, matrix: &Panel<OPERANDS>) -> Self;

    /// Stores the first operand's block.
    ///
    /// # Safety
    ///
    /// That of [`load_blocks`](Self::load_blocks).
    unsafe fn store_block<const HEIGHT: usize>(self, blocks: &Self::Blocks, matrix: &Panel<OPERANDS>);

    /// Prefetches as many elements of each other operand as the first has in a cache line, or a few lines of them, from
    /// `offset` bytes on.
    fn prefetch_sources(self, offset: usize);
}

macro_rules! cursor {
    ($($T:ident $k:tt),+) => {
        impl<$($T),+> Cursor for ($(*mut $T,)+) {
            type Blocks = ($(Block<$T>,)+);
            const BLANK_BLOCKS: Self::Blocks = ($(Block::<$T>::uninit(),)+);
            const OPERANDS: usize = [$($k),+].len();
            const SIZES: &[usize] = &[$(size_of::<$T>(),)+ 0];
            const CHANGES_SIZE: bool = matches!(Self::SIZES, [dst, src, _] if *dst != *src);
            const HAS_ONLY_BYTES: bool = matches!(Self::SIZES, [1, _] | [1, 1, _]);

            #[inline(always)]
            fn new(addresses: &[*mut u8; OPERANDS]) -> Self {
                ($(addresses[$k].cast(),)+)
            }

            #[inline(always)]
            unsafe fn add<const LEADING: usize>(self, leading: usize, others: isize) -> Self {
                // SAFETY: the caller promises that each pointer arrives at an element of its own operand.
                unsafe { ($(if $k < LEADING { self.$k.add(leading) } else { self.$k.offset(others) },)+) }
            }

            #[inline(always)]
            fn step(self, strides: &[isize; OPERANDS], times: usize) -> Self {
                ($(self.$k.wrapping_byte_offset(strides[$k].wrapping_mul(times as isize)),)+)
            }

            #[inline(always)]
            fn hidden(self) -> Self {
                ($(opaque(self.$k.cast()).cast(),)+)
            }

            #[inline(always)]
            fn first(self) -> *mut u8 {
                self.0.cast()
            }

            #[inline(always)]
            fn with_first(mut self, first: *mut u8) -> Self {
                self.0 = first.cast();
                self
            }

            #[inline(always)]
            unsafe fn load_blocks<const HEIGHT: usize>(self, blocks: &mut Self::Blocks, matrix: &Panel<OPERANDS>) -> Self {
                const HAS_ONE_SOURCE: bool = [$($k),+].len() == 2;
                let (steps, pitches) = (&matrix.row.strides, &matrix.rows.strides);
                // SAFETY: each operand lies as the stepping says, so a lone source is transposed.
                unsafe {
                    $(if $k == 0 {
                        // The compiler drops this load if the closure only writes.
                        block::load_rows::<$T, HEIGHT>(&mut blocks.$k, self.$k, pitches[$k]);
                    } else {
                        block::load::<$T, HEIGHT, HAS_ONE_SOURCE>(&mut blocks.$k, self.$k, steps[$k], pitches[$k]);
                    })+
                }
                ($(blocks.$k.as_mut_ptr().cast(),)+)
            }

            #[inline(always)]
            unsafe fn store_block<const HEIGHT: usize>(self, blocks: &Self::Blocks, matrix: &Panel<OPERANDS>) {
                // SAFETY: the first operand may be written, and has no gaps in its rows.
                unsafe { block::store_rows::<_, HEIGHT>(&blocks.0, self.0, matrix.rows.strides[0]) }
            }

            #[inline]
            fn prefetch_sources(self, offset: usize) {
                $(if $k != 0 {
                    let lines = size_of::<$T>().div_ceil(const { Self::SIZES[0] }.max(1)).min(8);
                    (0..lines).for_each(|line| prefetch(self.$k.cast::<u8>().wrapping_add(offset + line * LINE)));
                })+
            }
        }
    };
}

cursor!(A 0);
cursor!(A 0, B 1);
cursor!(A 0, B 1, C 2);
cursor!(A 0, B 1, C 2, D 3);
cursor!(A 0, B 1, C 2, D 3, E 4);
cursor!(A 0, B 1, C 2, D 3, E 4, F 5);
