//! Comparing two runs of numbers in vectors, and yet stopping soon after a difference.

use crate::kernel::arch::in_wide;

/// The elements that are compared without a branch: first in long chunks, and what those leave in short ones.
const LONG: usize = 128;
const SHORT: usize = 8;

/// Whether two slices of one length are equal. It may compare a pair twice, and go on past one that differs.
#[inline(always)]
pub fn are_equal<A: PartialEq<B>, B>(ours: &[A], theirs: &[B]) -> bool {
    // Pixels and the like stay scalar in the loops below. For those of integers, this calls `memcmp`.
    if const { !size_of::<A>().is_power_of_two() } {
        return ours == theirs;
    }
    let done = ours.len() / LONG * LONG;
    let mut is_equal = true;
    if done != 0 {
        in_wide(
            &mut (),
            #[inline(always)]
            |()| is_equal = have_equal_chunks::<LONG, A, B>(ours, theirs),
        );
    }
    match (ours.last_chunk::<SHORT>(), theirs.last_chunk()) {
        (Some(a), Some(b)) => {
            is_equal && are_alike(a, b) && have_equal_chunks::<SHORT, A, B>(&ours[done..], &theirs[done..])
        }
        _ => ours.iter().eq(theirs),
    }
}

/// It ignores the elements after the last whole chunk.
#[inline(always)]
fn have_equal_chunks<const LEN: usize, A: PartialEq<B>, B>(ours: &[A], theirs: &[B]) -> bool {
    for (ours, theirs) in ours.as_chunks::<LEN>().0.iter().zip(theirs.as_chunks().0) {
        if !are_alike(ours, theirs) {
            return false;
        }
    }
    true
}

#[inline(always)]
fn are_alike<const LEN: usize, A: PartialEq<B>, B>(ours: &[A; LEN], theirs: &[B; LEN]) -> bool {
    (0..LEN).fold(true, |is_equal, k| is_equal & (ours[k] == theirs[k]))
}
