//! Counting through the offsets of a list of leaves without dividing.

use super::{FlatLeaf, offset_of, size};

/// How far an iteration over the offsets of some leaves has come. The caller stores the leaves, and
/// `digits`: the current coordinate in each.
///
/// The offsets come in *runs* with one stride: along the first leaf, or along all of them if each
/// continues the one before. Within a run `next` only counts down, so a loop over it vectorises.
#[derive(Clone)]
pub struct Counter {
    offset: isize,
    stride: isize,
    /// The offset at which this run started.
    run_start: isize,
    left_in_run: usize,
    after_run: usize,
    /// This never changes, so the compiler makes a plain loop for that case.
    is_one_run: bool,
}

impl Counter {
    /// At index 0, where each digit is 0.
    #[inline(always)]
    pub fn new(leaves: &[FlatLeaf]) -> Self {
        let (stride, mut before, mut is_one_run) = (first(leaves).stride, 1_usize, true);
        for leaf in leaves {
            is_one_run &= leaf.extent == 1 || leaf.stride == stride.wrapping_mul(before as isize);
            before = before.wrapping_mul(leaf.extent);
        }
        is_one_run |= before == 0;
        let run = if is_one_run { before } else { first(leaves).extent };
        Self { offset: 0, stride, run_start: 0, left_in_run: run, after_run: before - run, is_one_run }
    }

    #[inline(always)]
    pub fn left(&self) -> usize {
        self.left_in_run + self.after_run
    }

    /// The next offset. It calls `leaf_at` only between runs, since listing a typed layout's leaves takes time.
    #[inline(always)]
    pub fn next(&mut self, digits: &mut [usize], leaf_at: impl Fn(usize) -> FlatLeaf) -> Option<isize> {
        if self.left_in_run == 0 {
            if self.is_one_run || self.after_run == 0 {
                return None;
            }
            for (place, digit) in (1..).zip(digits.get_mut(1..).unwrap_or_default()) {
                let leaf = leaf_at(place);
                if *digit + 1 < leaf.extent {
                    *digit += 1;
                    self.run_start += leaf.stride;
                    break;
                }
                self.run_start -= *digit as isize * leaf.stride;
                *digit = 0;
            }
            (self.offset, self.left_in_run) = (self.run_start, leaf_at(0).extent);
            self.after_run -= self.left_in_run;
        }
        let offset = self.offset;
        (self.offset, self.left_in_run) = (offset.wrapping_add(self.stride), self.left_in_run - 1);
        Some(offset)
    }

    /// Passes over `count` offsets, in a time that does not depend on it.
    #[inline]
    pub fn skip(&mut self, count: usize, digits: &mut [usize], leaves: &[FlatLeaf]) {
        let FlatLeaf { extent, stride, .. } = first(leaves);
        if count <= self.left_in_run {
            self.offset = self.offset.wrapping_add(stride.wrapping_mul(count as isize));
            self.left_in_run -= count;
        } else if count >= self.left() {
            (self.left_in_run, self.after_run) = (0, 0);
        } else {
            let left = self.left() - count;
            let mut rest = size(leaves) - left;
            self.offset = offset_of(leaves, rest);
            for (digit, leaf) in digits.iter_mut().zip(leaves) {
                (*digit, rest) = (rest % leaf.extent, rest / leaf.extent);
            }
            self.run_start = self.offset - digits[0] as isize * stride;
            self.left_in_run = extent - digits[0];
            self.after_run = left - self.left_in_run;
        }
    }
}

#[inline(always)]
fn first(leaves: &[FlatLeaf]) -> FlatLeaf {
    leaves.first().copied().unwrap_or(FlatLeaf::UNIT)
}
