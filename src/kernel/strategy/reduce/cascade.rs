//! Totals that stay accurate however much is added to them.
//!
//! An `f32` total of 2²⁴ no longer grows by 1. So a level of totals takes only a few additions, and
//! is then itself added to the next level. Each addition thus combines numbers of similar magnitude.

use super::reducer::Reducer;

/// Additions to each level but the last, before it is passed on.
pub const RADIX: usize = 16;

const MOST_LEVELS: usize = 6;

/// Bytes for all the levels, and the most for one, which must stay in the nearest cache.
pub const BYTES: usize = 32 << 10;
const LEVEL_BYTES: usize = 8 << 10;

pub struct Cascade {
    /// The first level, to which elements are added. The others follow it.
    pub totals: *mut u8,
    /// Totals in a level, and their bytes.
    len: usize,
    bytes: usize,
    levels: usize,
    /// How many additions each level has had. One that has had none is not initialised.
    additions: [usize; MOST_LEVELS],
}

impl Cascade {
    fn levels_for(addends: usize) -> usize {
        (addends.ilog(RADIX) as usize + 1).min(MOST_LEVELS)
    }

    /// How many totals of `size` bytes a level can have, if each is made of `addends` elements.
    pub fn capacity(addends: usize, size: usize) -> usize {
        (BYTES / Self::levels_for(addends)).min(LEVEL_BYTES) / size
    }

    /// `len` totals in `room`, which has `BYTES`.
    pub fn new(room: *mut u8, len: usize, addends: usize, size: usize) -> Self {
        assert!(len <= Self::capacity(addends, size));
        Self { totals: room, len, bytes: len * size, levels: Self::levels_for(addends), additions: [0; MOST_LEVELS] }
    }

    /// Readies the first level for this many more additions, which is not 0.
    ///
    /// # Safety
    ///
    /// The room given to `new` is still writable and aligned, and the reducer's totals have the size given to it.
    #[inline]
    pub unsafe fn expect(&mut self, additions: usize, reducer: &mut dyn Reducer) {
        // SAFETY: the caller vouches for the room and the reducer. Each level passed on has had
        // `RADIX` additions, and the next is below `levels`.
        unsafe {
            let mut level = 0;
            while level + 1 < self.levels && self.additions[level] >= RADIX {
                self.pass_on(level, level + 1, reducer);
                level += 1;
            }
            if self.additions[0] == 0 {
                reducer.clear(self.totals, self.len);
            }
        }
        self.additions[0] += additions;
    }

    /// Gathers all the levels in the first, and starts over at the next `expect`.
    ///
    /// # Safety
    ///
    /// The room and the reducer are fit for `expect`, which has been called since the last `finish`.
    #[inline]
    pub unsafe fn finish(&mut self, reducer: &mut dyn Reducer) {
        for level in 1..self.levels {
            if self.additions[level] != 0 {
                // SAFETY: the caller vouches for the room and the reducer, and `level` is not 0 and
                // has had an addition.
                unsafe { self.pass_on(level, 0, reducer) };
            }
        }
        self.additions[0] = 0;
    }

    /// # Safety
    ///
    /// The room and the reducer are fit for `expect`. The levels differ and are below `levels`, and
    /// `from` has had an addition.
    unsafe fn pass_on(&mut self, from: usize, to: usize, reducer: &mut dyn Reducer) {
        // SAFETY: `new` asserts that all levels fit the room, and `merge` gets only levels that have had additions.
        unsafe {
            let (others, totals) = (self.totals.add(from * self.bytes), self.totals.add(to * self.bytes));
            match self.additions[to] {
                0 => core::ptr::copy_nonoverlapping(others, totals, self.bytes),
                _ => reducer.merge(totals, others, self.len),
            }
        }
        (self.additions[from], self.additions[to]) = (0, self.additions[to] + 1);
    }
}
