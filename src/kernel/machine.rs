//! What the planners know about the processor.

use super::arch;
use super::simd::backend::Backend;
use super::simd::cache::{Caches, crowd_second_level};
use super::simd::pacing::crowd_a_set;
use super::simd::prefetch::CAN_PREFETCH;

/// The choices that depend on the processor. Tests set them by hand, to reach every path.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub backend: &'static dyn Backend,
    /// Plain loops get through this many elements in less time than it takes to plan anything better for a matrix.
    pub few_elements: usize,
    /// A matrix of no more bytes stays in the nearest caches, however it is ordered.
    pub near_bytes: usize,
    /// A job of no more bytes stays in the core's own caches, and gains nothing from prefetching.
    pub own_bytes: usize,
    /// A job that writes this many bytes or more is taken to run from main memory.
    pub far_bytes: usize,
    /// The same for a transpose of short elements, whose scattered writes suffer sooner.
    pub far_transposed_bytes: usize,
    /// As [`Caches::has_deep_queues`].
    pub has_deep_queues: bool,
    /// Whether a kernel for colliding rows may put its buffer on the stack.
    pub has_stack_to_spare: bool,
    /// The same for the smaller buffer in which a copy packs records that have gaps between them.
    pub may_pack_records: bool,
}

#[cfg(test)]
std::thread_local! {
    /// What a test has put in the place of this processor.
    pub static PRETENDED: core::cell::Cell<Option<Machine>> = const { core::cell::Cell::new(None) };
}

const FEW_ELEMENTS: usize = 200;

/// No processor has fewer [`Machine::far_bytes`].
pub const LEAST_FAR_BYTES: usize = 2 << 20;

impl Machine {
    /// The field of that name, without the cost of [`detect`](Self::detect), which a small job would notice.
    #[inline(always)]
    pub fn few_elements() -> usize {
        if cfg!(test) { Self::detect().few_elements } else { FEW_ELEMENTS }
    }

    /// The same for this field.
    #[inline(always)]
    pub fn backend() -> &'static dyn Backend {
        if cfg!(test) { Self::detect().backend } else { arch::backends()[0] }
    }

    /// Whether a small matrix may be taken to be cached, without a look at the other fields. Only a test's machine has no
    /// caches, so that small jobs reach the plans for large ones.
    #[inline(always)]
    pub fn has_caches() -> bool {
        !cfg!(test) || Self::detect().near_bytes != 0
    }

    /// Whether so many rows, `pitch` bytes apart, are written faster at a [`pace`](super::simd::pacing::pace).
    #[inline(always)]
    pub fn paces(rows: usize, pitch: isize, row_bytes: usize) -> bool {
        CAN_PREFETCH && crowd_a_set(rows, pitch, row_bytes) && Self::detect().has_deep_queues
    }

    #[inline]
    pub fn detect() -> Self {
        #[cfg(test)]
        if let Some(machine) = PRETENDED.get() {
            return machine;
        }
        Self::new(arch::backends()[0], arch::caches())
    }

    #[inline]
    pub fn new(backend: &'static dyn Backend, caches: Caches) -> Self {
        // At 9/32 each, source and destination take over half of the last level. A slow last level
        // is shared with dozens of other cores, so its limit is lower, however large it is.
        let far_bytes =
            (caches.last / 32 * 9).clamp(LEAST_FAR_BYTES, if caches.last_is_slow { 9 << 20 } else { 32 << 20 });
        let far_transposed_bytes = match caches {
            Caches { last_is_slow: true, second, .. } => second,
            // Measured on Zen 4, where streaming pays sooner than on Zen 3, whose second level is half as large.
            Caches { second, .. } if second >= 1 << 20 => far_bytes / 4 * 3,
            _ => far_bytes,
        };
        Self {
            backend,
            few_elements: FEW_ELEMENTS,
            near_bytes: caches.first,
            own_bytes: caches.second,
            far_bytes,
            far_transposed_bytes,
            has_deep_queues: caches.has_deep_queues,
            has_stack_to_spare: true,
            may_pack_records: true,
        }
    }

    /// The bytes from which a transpose of so many `sources` is streamed, if it writes so many rows, `pitch` bytes apart.
    pub fn far_bytes_in_rows(&self, rows: usize, pitch: isize, sources: usize) -> usize {
        let usual = self.far_transposed_bytes;
        match self.has_deep_queues {
            // Such a processor streams well enough to gain on rows which the caches cannot hold side by side.
            true if crowd_second_level(rows, pitch) => usual / 2,
            // The staging of a second source holds up the stream.
            false if sources > 1 => usual.saturating_add(usual / 3).min(self.far_bytes),
            _ => usual,
        }
    }

    /// Whether a job that moves so many bytes in all is streamed, if its sources run as its destination does. Such a
    /// job stays fast in the caches for longer than a transpose.
    pub fn streams_in_order(&self, bytes: usize) -> bool {
        bytes / 7 >= self.far_bytes / 2
    }

    /// A job that reads and writes this many bytes in all often finds some of them gone from the last-level cache.
    pub fn contended_bytes(&self) -> usize {
        (self.far_transposed_bytes / 4).saturating_mul(7)
    }

    /// The machine as one of `threads` sees it, when they share a job and the last-level cache.
    pub fn shared_by(self, threads: usize) -> Self {
        let far_bytes = self.far_bytes / threads;
        Self { far_bytes, far_transposed_bytes: self.far_transposed_bytes.min(far_bytes), ..self }
    }

    /// The machine for moves to and from a buffer, which never stream, nor stage their tiles again.
    pub fn within_caches(self) -> Self {
        Self { near_bytes: usize::MAX, far_bytes: usize::MAX, far_transposed_bytes: usize::MAX, ..self }
    }
}
