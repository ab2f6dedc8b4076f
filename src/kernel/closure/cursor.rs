//! One pointer into each operand of a job, with their element types.

use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::strategy::apply::batch::OPERANDS;

/// A pointer into each operand of a job: a tuple of `*mut T`.
pub trait Cursor: Copy {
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
    unsafe fn add<const LEADING: usize>(self, leading: usize, others: usize) -> Self;

    /// Moves each pointer by its own number of bytes, so many times.
    fn step(self, strides: &[isize; OPERANDS], times: usize) -> Self;

    /// The same pointers, with the compiler unable to see how they were computed.
    fn hidden(self) -> Self;

    fn first(self) -> *mut u8;

    fn with_first(self, first: *mut u8) -> Self;

    /// Prefetches as many elements of each other operand as the first has in a cache line, or a few lines of them, from
    /// `offset` bytes on.
    fn prefetch_sources(self, offset: usize);
}

macro_rules! cursor {
    ($($T:ident $k:tt),+) => {
        impl<$($T),+> Cursor for ($(*mut $T,)+) {
            const OPERANDS: usize = [$($k),+].len();
            const SIZES: &[usize] = &[$(size_of::<$T>(),)+ 0];
            const CHANGES_SIZE: bool = matches!(Self::SIZES, [dst, src, _] if *dst != *src);
            const HAS_ONLY_BYTES: bool = matches!(Self::SIZES, [1, _] | [1, 1, _]);

            #[inline(always)]
            fn new(addresses: &[*mut u8; OPERANDS]) -> Self {
                ($(addresses[$k].cast(),)+)
            }

            #[inline(always)]
            unsafe fn add<const LEADING: usize>(self, leading: usize, others: usize) -> Self {
                // SAFETY: the caller promises that each pointer arrives at an element of its own operand.
                unsafe { ($(self.$k.add(if $k < LEADING { leading } else { others }),)+) }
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
