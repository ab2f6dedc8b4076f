//! Swapping elements whose size is known only at run time, in plain loops.

use core::array;
use core::mem::MaybeUninit;

use crate::kernel::arch::in_wide;
use crate::kernel::simd::dim::{Dim, Pointers};

/// # Safety
///
/// At each step of the two loops, both sides have `size` bytes, at least one. All those are distinct, and may be read and written.
#[inline(always)]
pub unsafe fn swap(at: Pointers, size: usize, line: &Dim, lines: &Dim) {
    // SAFETY: each arm's pieces are no larger than an element, and but for the last arm's no smaller than half of one.
    unsafe {
        match size {
            1 => swap_by::<u8, 1>(at, 1, line, lines),
            2 => swap_by::<u16, 1>(at, 2, line, lines),
            3 => swap_by::<u16, 1>(at, 3, line, lines),
            4 => swap_by::<u32, 1>(at, 4, line, lines),
            5..8 => swap_by::<u32, 1>(at, size, line, lines),
            8 => swap_by::<u64, 1>(at, 8, line, lines),
            9..16 => swap_by::<u64, 1>(at, size, line, lines),
            16 => swap_by::<u64, 2>(at, 16, line, lines),
            ..=32 => swap_by::<u64, 2>(at, size, line, lines),
            _ => in_wide(
                &mut (),
                #[inline(always)]
                move |()| match size {
                    ..=64 => swap_by::<u64, 4>(at, size, line, lines),
                    _ => swap_by::<u64, MOST_WORDS>(at, size, line, lines),
                },
            ),
        }
    }
}

/// The longest piece is a cache line, since stores are slower if they alternate between two lines.
const MOST_WORDS: usize = 8;

/// Swaps each element in pieces of `N` words. The compiler moves those in registers, and an array of bytes through the stack.
/// The last two pieces may overlap, and so are both read before either is written.
///
/// # Safety
///
/// That of [`swap`]. An element fills a piece, and has at most two unless `N` is [`MOST_WORDS`].
#[inline(always)]
unsafe fn swap_by<Word: Copy, const N: usize>(at: Pointers, size: usize, &line: &Dim, &lines: &Dim) {
    let (piece, last) = (N * size_of::<Word>(), size - N * size_of::<Word>());
    let word =
        |side: *const u8, start: usize, k: usize| side.wrapping_add(start).cast::<MaybeUninit<Word>>().wrapping_add(k);
    // SAFETY: no piece starts after the last, which ends with its element. `MaybeUninit` takes any bytes.
    let read = |side, start| array::from_fn::<_, N, _>(|k| unsafe { word(side, start, k).read_unaligned() });
    let write = |side, start, words: [_; N]| {
        // SAFETY: the same pieces may be written.
        (0..N).for_each(|k| unsafe { word(side, start, k).cast_mut().write_unaligned(words[k]) })
    };
    for at in (0..lines.extent).map(|step| at.along(&lines, step)) {
        for Pointers { dst, src } in (0..line.extent).map(|step| at.along(&line, step)) {
            let mut start = 0;
            while N == MOST_WORDS && start + piece < last {
                let (ours, theirs) = (read(dst, start), read(src, start));
                write(dst, start, theirs);
                write(src, start, ours);
                start += piece;
            }
            let (ours, theirs, our_last, their_last) =
                (read(dst, start), read(src, start), read(dst, last), read(src, last));
            write(dst, start, theirs);
            write(dst, last, their_last);
            write(src, start, ours);
            write(src, last, our_last);
        }
    }
}
