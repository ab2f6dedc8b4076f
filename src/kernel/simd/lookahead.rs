//! Prefetching a source while a destination is streamed.

use super::cache::LINE;
use super::hints::opaque;
use super::prefetch::prefetch;

/// A pace counts eighths of a line.
const PARTS: usize = 8;

/// The usual lines in a turn of streaming. A burst of many more prefetches than this would hold up the stores.
const TURN: usize = 8;

/// Runs of memory to prefetch a few lines at a time, so that memory is read and written at once rather than in turns.
///
/// All the runs take equally many lines, wherever they start. The processor can then predict the loop's branches.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    /// The next line to fetch, and how many are left of its run.
    line: *const u8,
    left: usize,
    /// The runs after that one.
    base: *const u8,
    starts: &'a [isize],
    lines: usize,
    /// How much to fetch for each line that is streamed.
    pace: usize,
    /// How many lines to stream between two calls of `keep_pace`.
    pub turn: usize,
}

impl<'a> Lookahead<'a> {
    pub const NONE: Self =
        Self { line: core::ptr::null(), left: 0, base: core::ptr::null(), starts: &[], lines: 0, pace: 0, turn: TURN };

    /// Will fetch `bytes` at each of these offsets from `base`, while `streamed` bytes are written. A run that
    /// `continues` an earlier one shares its first line with that.
    #[inline]
    pub fn new(base: *const u8, starts: &'a [isize], bytes: usize, continues: bool, streamed: usize) -> Self {
        let base = base.wrapping_add(if continues { LINE - 1 } else { 0 });
        let lines = bytes.div_ceil(LINE) + usize::from(!continues);
        let pace = (PARTS * lines * starts.len()).div_ceil((streamed / LINE).max(1));
        Self { base, starts, lines, pace, turn: if pace < 2 * PARTS { TURN } else { TURN / 4 }, ..Self::NONE }
    }

    pub fn is_done(&self) -> bool {
        self.starts.is_empty() && self.left == 0
    }

    /// Prefetches what is due once so many more `lines` are streamed.
    #[cfg_attr(optimised, inline(always))]
    pub fn keep_pace(&mut self, lines: usize) {
        let mut due = (self.pace * lines).div_ceil(PARTS);
        if self.lines == 1 {
            let (now, later) = self.starts.split_at(due.min(self.starts.len()));
            self.starts = later;
            return now.iter().for_each(|&start| prefetch(self.base.wrapping_offset(start)));
        }
        while due > 0 {
            if self.left == 0 {
                let [start, later @ ..] = self.starts else { return };
                (self.line, self.left, self.starts) = (self.base.wrapping_offset(*start), self.lines, later);
            }
            let now = due.min(self.left);
            for _ in 0..now {
                prefetch(self.line);
                // The loop is too short to gain from being unrolled.
                self.line = opaque(self.line.wrapping_add(LINE).cast_mut());
            }
            (due, self.left) = (due - now, self.left - now);
        }
    }
}
