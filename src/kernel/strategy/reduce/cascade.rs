//! Totals that stay accurate however much is added to them.
//!
//! An `f32` total of 2²⁴ no longer grows by 1. So a level of totals takes only a few additions, and
//! is then itself added to the next level. Each addition thus combines numbers of similar magnitude.

use super::reducer::{Reducer, Totals};

/// Additions to each level but the last, before it is passed on.
pub const RADIX: usize = 16;

const MOST_LEVELS: usize = 6;

/// Bytes for all the levels, and the most for one, which must stay in the nearest cache.
pub const BYTES: usize = 48 << 10;
pub const LEVEL_BYTES: usize = 16 << 10;

pub struct Cascade {
    /// The first level, to which elements are added.
    pub totals: *mut u8,
    /// Has `BYTES`, for each level in turn. The first level may be elsewhere.
    room: *mut u8,
    /// Totals in a level, and the most that fit.
    len: usize,
    capacity: usize,
    /// Bytes in a total.
    size: usize,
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

    /// A cascade in `room`, which has `BYTES`.
    pub fn new(room: *mut u8, addends: usize, size: usize) -> Self {
        let (capacity, levels) = (Self::capacity(addends, size), Self::levels_for(addends));
        Self { totals: room, room, len: 0, capacity, size, levels, additions: [0; MOST_LEVELS] }
    }

    /// Starts on `len` totals, before any addition or after a `finish`. They end up at `result`, or else in the room.
    pub fn start(&mut self, len: usize, result: Option<*mut u8>) {
        assert!(len <= self.capacity);
        (self.totals, self.len) = (result.unwrap_or(self.room), len);
    }

    fn level(&self, level: usize) -> *mut u8 {
        if level == 0 { self.totals } else { self.room.wrapping_add(level * self.len * self.size) }
    }

    /// Readies the first level for this many more additions, which is not 0.
    ///
    /// # Safety
    ///
    /// The room and any result are writable and aligned, and the reducer's totals have the size given to `new`. The caller
    /// initialises all the totals that this returns, before the next `expect` or `finish`.
    #[inline]
    pub unsafe fn expect(&mut self, additions: usize, reducer: &mut dyn Reducer) -> Totals {
        // SAFETY: the caller vouches for the room and the reducer. Each level passed on has had
        // `RADIX` additions, and the next is below `levels`.
        unsafe {
            let mut level = 0;
            while level + 1 < self.levels && self.additions[level] >= RADIX {
                self.pass_on(level, level + 1, reducer);
                level += 1;
            }
        }
        let are_blank = self.additions[0] == 0;
        self.additions[0] += additions;
        Totals { start: self.totals, are_blank }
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
        // SAFETY: `start` asserts that all levels fit the room, and `merge` gets only levels that have had additions.
        unsafe {
            let (others, totals) = (self.level(from), self.level(to));
            match self.additions[to] {
                0 => core::ptr::copy_nonoverlapping(others, totals, self.len * self.size),
                _ => reducer.merge(totals, others, self.len),
            }
        }
        (self.additions[from], self.additions[to]) = (0, self.additions[to] + 1);
    }
}
