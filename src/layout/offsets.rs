//! Iteration without division.

use super::{IsLayout, NodeOf};
use crate::flat::{Boundary, Counter, NextRun, carry};
use crate::meta::{Array, ArrayOf, Count, Node};
use core::iter::FusedIterator;

/// The offsets of a layout in index order, from [`Layout::offsets`](crate::Layout::offsets).
///
/// `fold`, and so `for_each` and `sum`, run as plain nested loops.
#[derive(Clone)]
pub struct Offsets<L: IsLayout> {
    layout: L,
    digits: Digits<L>,
    counter: Counter,
    boundary: Boundary,
}

type Digits<L> = ArrayOf<usize, Count<NodeOf<L>>>;

/// It works on a copy, since an iterator's fields stay in registers only if none is indexed by a variable.
#[inline(always)]
fn carry_in<L: IsLayout>(digits: &mut Digits<L>, layout: &L) -> NextRun {
    let mut copy = *digits;
    let run = carry(copy.slice_mut(), layout.node().leaves().slice());
    *digits = copy;
    run
}

impl<L: IsLayout> Offsets<L> {
    #[inline]
    pub(super) fn new(layout: L) -> Self {
        let counter = Counter::new(layout.node().leaves().slice());
        Self { layout, digits: Array::filled(0), boundary: Boundary::NONE, counter }
    }
}

impl<L: IsLayout> Iterator for Offsets<L> {
    type Item = isize;

    #[inline(always)]
    fn next(&mut self) -> Option<isize> {
        self.counter.next(
            &mut self.boundary,
            #[inline(always)]
            || carry_in(&mut self.digits, &self.layout),
        )
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<isize> {
        let leaves = self.layout.node().leaves();
        if let Some(mut run) = self.counter.skip(skipped, leaves.slice()) {
            for (digit, leaf) in self.digits.slice_mut().iter_mut().zip(leaves.slice()).skip(1) {
                (*digit, run) = (run % leaf.extent, run / leaf.extent);
            }
        }
        self.boundary = self.counter.boundary(0);
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.counter.left(), Some(self.counter.left()))
    }

    #[inline]
    fn fold<A, F: FnMut(A, isize) -> A>(mut self, state: A, mut f: F) -> A {
        // Columns that adjoin are faster in one loop, unless the compiler knows their length.
        let has_columns = matches!(self.layout.node().leaves().slice(), [first, _, ..] if !first.static_extent);
        let is_one_loop = cfg!(has_kernels) && has_columns && self.counter.is_one_run();
        if self.len() != 0 && self.len() == self.layout.size() && !is_one_loop {
            return self.layout.node().fold_offsets(0, state, &mut f);
        }
        self.counter.fold(|| carry_in(&mut self.digits, &self.layout), state, f)
    }
}

impl<L: IsLayout> ExactSizeIterator for Offsets<L> {}
impl<L: IsLayout> FusedIterator for Offsets<L> {}

impl<L: IsLayout> core::fmt::Debug for Offsets<L> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Offsets").field("layout", &self.layout).field("left", &self.len()).finish()
    }
}
