//! Counting through the offsets of a list of leaves without dividing.

use core::hint::select_unpredictable as select;

use super::{FlatLeaf, offset_of, size};

/// How far an iteration over the offsets of some leaves has come. The caller stores the leaves, and is
/// asked for each [`NextRun`], which [`carry`] can find.
///
/// The offsets come in *runs* with one stride: along the first leaf, or along all of them if each
/// continues the one before.
#[derive(Clone)]
pub struct Counter {
    offset: isize,
    stride: isize,
    left_in_run: usize,
    after_run: usize,
    /// This never changes, so the compiler makes a plain loop for that case.
    is_one_run: bool,
}

impl Counter {
    /// At index 0.
    #[inline(always)]
    pub fn new(leaves: &[FlatLeaf]) -> Self {
        let (stride, mut before, mut is_one_run) = (first(leaves).stride, 1_usize, true);
        for leaf in leaves {
            is_one_run &= leaf.extent == 1 || leaf.stride == stride.wrapping_mul(before as isize);
            before = before.wrapping_mul(leaf.extent);
        }
        is_one_run |= before == 0;
        let run = if is_one_run { before } else { first(leaves).extent };
        Self { offset: 0, stride, left_in_run: run, after_run: before - run, is_one_run }
    }

    #[inline(always)]
    pub fn is_one_run(&self) -> bool {
        self.is_one_run
    }

    #[inline(always)]
    pub fn left(&self) -> usize {
        self.left_in_run + self.after_run
    }

    /// The next offset, in a form that lets a `for` loop over several runs be vectorised.
    ///
    /// LLVM must first make two loops of it: one along a run, and one over the runs. It does so if each turn starts by
    /// testing what a `select` in the turn before gave, and a second `select` leaves a variable unchanged within a run.
    /// `boundary` is those two results. It starts as `NONE`, and comes from [`Self::boundary`] after any other move.
    #[inline(always)]
    pub fn next(&mut self, boundary: &mut Boundary, carry: impl FnOnce() -> NextRun) -> Option<isize> {
        if boundary.left_and_one != 0 {
            // A lone run never comes here, but the test shows the compiler that its loop needs none of this.
            if self.is_one_run || boundary.left_and_one == 1 {
                return None;
            }
            (self.offset, self.after_run) = (boundary.offset, boundary.left_and_one - 1);
            self.start(carry());
        }
        if self.is_one_run && self.left_in_run == 0 {
            return None;
        }
        let offset = self.take(1);
        *boundary = self.boundary(boundary.offset);
        Some(offset)
    }

    /// Where the counter is, if that is between two runs. Otherwise the boundary has the offset `unchanged`.
    #[inline(always)]
    pub fn boundary(&self, unchanged: isize) -> Boundary {
        let is_between = (self.left_in_run == 0) & !self.is_one_run;
        Boundary {
            left_and_one: select(is_between, self.after_run + 1, 0),
            offset: select(is_between, self.offset, unchanged),
        }
    }

    /// Folds the offsets that are left, in a loop for each run.
    #[inline(always)]
    pub fn fold<A>(mut self, mut carry: impl FnMut() -> NextRun, mut state: A, mut f: impl FnMut(A, isize) -> A) -> A {
        loop {
            while self.left_in_run != 0 {
                state = f(state, self.take(1));
            }
            if self.after_run == 0 {
                return state;
            }
            self.start(carry());
        }
    }

    /// Passes over `count` offsets, in a time that does not depend on it. If it ends up in another run, it returns
    /// that one's number.
    #[inline]
    pub fn skip(&mut self, count: usize, leaves: &[FlatLeaf]) -> Option<usize> {
        if count <= self.left_in_run {
            self.take(count);
        } else if count >= self.left() {
            (self.left_in_run, self.after_run) = (0, 0);
        } else {
            let (left, len) = (self.left() - count, first(leaves).extent);
            let index = size(leaves) - left;
            (self.offset, self.left_in_run) = (offset_of(leaves, index), len - index % len);
            self.after_run = left - self.left_in_run;
            return Some(index / len);
        }
        None
    }

    /// Takes `count` offsets from this run, and returns the first.
    #[inline(always)]
    fn take(&mut self, count: usize) -> isize {
        let offset = self.offset;
        self.offset = offset.wrapping_add(self.stride.wrapping_mul(count as isize));
        self.left_in_run -= count;
        offset
    }

    #[inline(always)]
    fn start(&mut self, NextRun { len, jump }: NextRun) {
        (self.offset, self.left_in_run, self.after_run) = (self.offset.wrapping_add(jump), len, self.after_run - len);
    }
}

/// A counter's position between two runs.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// One more than the number of offsets left, or 0 if the counter is within a run.
    left_and_one: usize,
    offset: isize,
}

impl Boundary {
    pub const NONE: Self = Self { left_and_one: 0, offset: 0 };
}

/// How a run follows the one before.
#[derive(Clone, Copy)]
pub struct NextRun {
    pub len: usize,
    /// From one step past the end of the run before, to this one's start.
    pub jump: isize,
}

/// Moves `digits`, the coordinate in each leaf but the first, on to the next run. The caller has checked that there is
/// one, so the last digit does not wrap.
#[inline(always)]
pub fn carry(digits: &mut [usize], leaves: &[FlatLeaf]) -> NextRun {
    let FlatLeaf { extent: len, stride, .. } = first(leaves);
    let mut jump = stride.wrapping_mul(len as isize).wrapping_neg();
    for place in 1..leaves.len() {
        let (digit, leaf) = (&mut digits[place], leaves[place]);
        if place + 1 == leaves.len() || *digit + 1 < leaf.extent {
            (*digit, jump) = (*digit + 1, jump.wrapping_add(leaf.stride));
            break;
        }
        (*digit, jump) = (0, jump.wrapping_sub(*digit as isize * leaf.stride));
    }
    NextRun { len, jump }
}

#[inline(always)]
fn first(leaves: &[FlatLeaf]) -> FlatLeaf {
    leaves.first().copied().unwrap_or(FlatLeaf::UNIT)
}
