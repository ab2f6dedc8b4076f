//! Asking for cache lines before they are read. Any address will do.

use super::cache::LINE;

/// A processor's prefetcher follows about this many rows at once.
pub const STREAMS: usize = 32;

/// Only x86 has been measured to gain. Elsewhere these functions do nothing.
pub const CAN_PREFETCH: bool = cfg!(all(has_vectors, target_arch = "x86_64"));

/// Main memory delivers about this much of one run in the time that a line takes to arrive.
const DISTANCE: usize = 2 << 10;

/// Starts loading a line into the second-level cache.
#[inline(always)]
pub fn prefetch(_address: *const u8) {
    // SAFETY: the target has SSE, and a prefetch is only a hint.
    #[cfg(all(has_vectors, target_arch = "x86_64"))]
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
}

/// Starts loading a line into the first-level cache. That suits only lines from other caches: on Zen 4, to prefetch
/// main memory in this way makes a loop take a fifth longer.
#[inline(always)]
pub fn prefetch_near(_address: *const u8) {
    // SAFETY: the target has SSE, and a prefetch is only a hint.
    #[cfg(all(has_vectors, target_arch = "x86_64"))]
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// [`prefetch`], for each line's worth of a run of bytes.
#[inline(always)]
pub fn prefetch_run(start: *const u8, bytes: usize) {
    (0..bytes).step_by(LINE).for_each(|byte| prefetch(start.wrapping_add(byte)));
}

/// The cycles in a step of [`delayed`].
pub const DELAY_STEP: usize = 3;

/// Takes 0, and returns it some cycles after it is known. Added to addresses, that spaces their prefetches, and holds up nothing else.
/// AMD's processors drop those that come faster than memory answers, and the loads that then miss take longer than the wait.
#[inline(always)]
#[allow(unused, reason = "the assembly may be absent")]
pub fn delayed(mut zero: usize, steps: usize) -> usize {
    // SAFETY: this only counts down one register, and squares another.
    #[cfg(all(has_vectors, target_arch = "x86_64"))]
    unsafe {
        core::arch::asm!(
            "test {steps}, {steps}",
            "jz 3f",
            "2: imul {zero}, {zero}",
            "dec {steps}",
            "jnz 2b",
            "3:",
            zero = inout(reg) zero,
            steps = inout(reg) steps => _,
            options(pure, nomem, nostack),
        );
    }
    zero
}

/// How far from each element a loop should prefetch, if it reads rows of these bytes one after another, `pitch` bytes
/// apart. That is along a long row, and in a later one otherwise. With 0, it should not.
pub fn lead(row_bytes: usize, pitch: isize) -> isize {
    match row_bytes {
        0 => 0,
        bytes if bytes > 2 * DISTANCE => DISTANCE as isize,
        bytes => pitch.wrapping_mul(DISTANCE.div_ceil(bytes) as isize),
    }
}

/// Starts loading the line at each of these offsets, unless one starts there. That is for the ends of streamed rows,
/// which are stored as usual: a store that had to wait for its line would hold up all behind it.
pub fn prefetch_edges(base: *const u8, offsets: &[isize]) {
    let edges = offsets.iter().map(|&offset| base.wrapping_offset(offset));
    edges.filter(|edge| !edge.addr().is_multiple_of(LINE)).for_each(prefetch);
}
