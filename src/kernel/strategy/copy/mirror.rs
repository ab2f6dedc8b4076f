//! Reversing rows of machine words, a register at a time. The last register overlaps the one before.

use core::array;
use core::mem::MaybeUninit;

use crate::kernel::arch::in_wide;
use crate::kernel::simd::cache::LONG_RUN;
use crate::kernel::simd::dim::{Dim, Pointers, reverse};
use crate::kernel::simd::element::{for_each_register, for_word};
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::vector::REGISTER;

/// Writes so many bytes from the start of each row, with elements that run backwards from the source's.
///
/// # Safety
///
/// The bytes fill a register, and are whole elements of the size that the kernel was chosen for. That copy is valid at each
/// step of the loop.
pub type Mirror = unsafe fn(Pointers, usize, &Dim);

/// The kernel for a `line` of elements of this size, if it has no gaps, runs backwards in the source and fills a register.
#[inline(always)]
pub fn kernel_along(line: &Dim, size: usize) -> Option<Mirror> {
    let is_mirrored = line.dst == size as isize && line.src == -line.dst && line.extent * size >= REGISTER;
    if is_mirrored { for_word!(mirror, size) } else { None }
}

/// # Safety
///
/// That of [`Mirror`], for elements as large as `Word`. `WORDS` of them fill a register.
unsafe fn mirror<Word: Copy, const WORDS: usize>(mut at: Pointers, bytes: usize, rows: &Dim) {
    let (mut rows, last) = (rows.word_by_word(), bytes - REGISTER);
    // From the last row to the first, the source is one backward run, which a processor prefetches. Short rows it follows anyway.
    if bytes >= LONG_RUN && rows.src > 0 {
        reverse(&mut rows, &mut at);
    }
    in_wide(
        &mut (),
        #[inline(always)]
        move |()| {
            // The source's first register ends with its first element.
            let mut row = at.offset(0, size_of::<Word>() as isize - REGISTER as isize);
            for _ in 0..rows.extent {
                // SAFETY: no register starts after the last, which ends with the row. `MaybeUninit` takes any bytes.
                let copy = |done: usize| unsafe {
                    let words = row.src.sub(done).cast::<[MaybeUninit<Word>; WORDS]>().read_unaligned();
                    let reversed: [_; WORDS] = array::from_fn(|k| words[WORDS - 1 - k]);
                    row.dst.add(done).cast::<[MaybeUninit<Word>; WORDS]>().write_unaligned(reversed);
                };
                for_each_register(last, copy);
                row = Pointers { dst: opaque(row.dst), ..row }.along(&rows, 1);
            }
        },
    );
}
