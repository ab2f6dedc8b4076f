//! One thread's part of a job.

use core::ops::Range;

/// Part `index` of `count`. Every thread plans the whole job, and then keeps its own part.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// This share of `0..len`.
    pub fn of(self, len: usize) -> Range<usize> {
        let each = len.div_ceil(self.count);
        (self.index * each).min(len)..((self.index + 1) * each).min(len)
    }
}
