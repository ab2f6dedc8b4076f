//! Filling each row with one element of its own, by stores of which the last overlaps the one before.
//!
//! The compiler's loop is made for long rows, and would spend a short one in the slow loops at its end.

use core::mem::MaybeUninit;

use crate::kernel::arch::in_wide;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::element::for_word;
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::vector::{LANE, REGISTER};

/// A longer row repays a step to the start of a register, so that no further store straddles two cache lines.
const LONG_ROW_BYTES: usize = 8 * REGISTER;

/// Where rows start no further apart than this, a shuffle writes several with one masked store.
pub const CLOSE_BYTES: usize = LANE / 2;

/// Fills so many bytes from the start of each row with its element of the source.
///
/// # Safety
///
/// The loop has steps. At each, the source has an element of the size that the kernel was chosen for. The destination has
/// that many bytes, which are whole elements, at least one. That copy is valid.
pub type Splat = unsafe fn(Pointers, usize, &Dim);

/// The kernel for a `line` of elements of this size, if it repeats one machine word and leaves no gaps.
#[inline(always)]
pub fn kernel_along(line: &Dim, size: usize) -> Option<Splat> {
    if line.src == 0 && line.dst == size as isize { for_word!(splat, size) } else { None }
}

/// Whether the `line` has a kernel, and no other strategy is faster. Short rows that adjoin, or nearly so, are better made several at a time.
#[inline(always)]
pub fn suits(size: usize, line: &Dim, lines: &Dim) -> bool {
    let bytes = line.extent * size;
    let is_long = bytes > REGISTER || (bytes >= LANE && line.extent > 8);
    kernel_along(line, size).is_some() && (is_long || lines.dst.unsigned_abs() > bytes.max(CLOSE_BYTES))
}

/// # Safety
///
/// That of [`Splat`], for elements as large as `Word`. `WORDS` of them fill a register.
unsafe fn splat<Word: Copy, const WORDS: usize>(at: Pointers, bytes: usize, rows: &Dim) {
    let rows = rows.word_by_word();
    // SAFETY: a store's bytes are a power of two, no more than a row and no fewer than an element. So it has whole elements.
    unsafe {
        match bytes.max(size_of::<Word>()) {
            1 => splat_by::<Word, WORDS, 1>(at, bytes, rows),
            2..4 => splat_by::<Word, WORDS, 2>(at, bytes, rows),
            4..8 => splat_by::<Word, WORDS, 4>(at, bytes, rows),
            8..LANE => splat_by::<Word, WORDS, 8>(at, bytes, rows),
            _ => in_wide(
                &mut (),
                #[inline(always)]
                move |()| match bytes {
                    ..=REGISTER => splat_by::<Word, WORDS, LANE>(at, bytes, rows),
                    _ => splat_by::<Word, WORDS, REGISTER>(at, bytes, rows),
                },
            ),
        }
    }
}

/// # Safety
///
/// That of [`splat`]. `N` bytes are whole elements, and no more than a row. If `N < REGISTER`, a row has at most `2 * N`, and
/// fewer than that if `N` is a single element.
#[inline(always)]
unsafe fn splat_by<Word: Copy, const WORDS: usize, const N: usize>(at: Pointers, bytes: usize, rows: Dim) {
    // SAFETY: each row has an element, and `MaybeUninit` takes any bytes. The caller vouches for the rows and for `N`.
    unsafe {
        let read = |row: Pointers| [row.src.cast::<MaybeUninit<Word>>().read_unaligned(); WORDS];
        // If the compiler could see this step, it would unroll the loops, which a few short rows do not repay.
        let next = |row: Pointers| Pointers { dst: opaque(row.dst), ..row }.along(&rows, 1);
        let mut row = at;
        if rows.src == 0 {
            let words = read(row);
            for _ in 0..rows.extent {
                write::<Word, N>(row.dst, bytes, &words);
                row = next(row);
            }
        } else {
            for _ in 0..rows.extent {
                write::<Word, N>(row.dst, bytes, &read(row));
                row = next(row);
            }
        }
    }
}

/// # Safety
///
/// That of [`splat_by`], for one row. The `words` are a register of its element.
#[inline(always)]
unsafe fn write<Word, const N: usize>(row: *mut u8, bytes: usize, words: &[MaybeUninit<Word>]) {
    // SAFETY: each store starts with an element, and no later than the last, which ends with the row.
    let store = |at: *mut u8| unsafe { at.copy_from_nonoverlapping(words.as_ptr().cast(), N) };
    let (mut next, last) = (row.wrapping_add(N), row.wrapping_add(bytes - N));
    store(row);
    if N == REGISTER && bytes > LONG_ROW_BYTES {
        next = next.wrapping_sub(next.addr() % N / size_of::<Word>() * size_of::<Word>());
        while next.wrapping_add(3 * N) < last {
            (0..4).for_each(|k| store(next.wrapping_add(k * N)));
            next = opaque(next.wrapping_add(4 * N));
        }
    }
    while N == REGISTER && next < last {
        store(next);
        next = opaque(next.wrapping_add(N));
    }
    if N > size_of::<Word>() {
        store(last);
    }
}
