//! What the planner knows about the processor.

use super::arch::Simd;

/// Bytes in a cache line.
pub(super) const LINE: usize = 64;

/// The choices that depend on the processor. Tests set them by hand, to reach every path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Machine {
    /// The vector instructions to use; `None` selects the portable kernels.
    pub simd: Option<Simd>,
    /// Plain loops copy this many elements in less time than it takes to plan anything better.
    pub few_elements: usize,
    /// A matrix of no more bytes stays in the nearest caches, however it is ordered.
    pub near_bytes: usize,
    /// A copy of this many bytes or more is taken to run from main memory.
    pub far_bytes: usize,
}

impl Machine {
    pub fn detect() -> Self {
        Self { simd: Simd::detect(), few_elements: 200, near_bytes: 32 << 10, far_bytes: 9 << 20 }
    }
}
