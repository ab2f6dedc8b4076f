//! Iteration without division.

use super::{IsLayout, NodeOf};
use crate::flat::Counter;
use crate::meta::{Array, ArrayOf, Count, Node};
use core::iter::FusedIterator;

/// The offsets of a layout in index order, from [`Layout::offsets`](crate::Layout::offsets).
///
/// `fold`, and so `for_each` and `sum`, run as plain nested loops.
#[derive(Clone)]
pub struct Offsets<L: IsLayout> {
    layout: L,
    digits: ArrayOf<usize, Count<NodeOf<L>>>,
    counter: Counter,
}

impl<L: IsLayout> Offsets<L> {
    #[inline]
    pub(super) fn new(layout: L) -> Self {
        Self { layout, digits: Array::filled(0), counter: Counter::new(layout.node().leaves().slice()) }
    }
}

impl<L: IsLayout> Iterator for Offsets<L> {
    type Item = isize;

    #[inline(always)]
    fn next(&mut self) -> Option<isize> {
        self.counter.next(self.digits.slice_mut(), |place| self.layout.node().leaves().slice()[place])
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<isize> {
        self.counter.skip(skipped, self.digits.slice_mut(), self.layout.node().leaves().slice());
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.counter.left(), Some(self.counter.left()))
    }

    #[inline]
    fn fold<A, F: FnMut(A, isize) -> A>(mut self, mut state: A, mut f: F) -> A {
        if self.len() != 0 && self.len() == self.layout.size() {
            return self.layout.node().fold_offsets(0, state, &mut f);
        }
        for offset in &mut self {
            state = f(state, offset);
        }
        state
    }
}

impl<L: IsLayout> ExactSizeIterator for Offsets<L> {}
impl<L: IsLayout> FusedIterator for Offsets<L> {}

impl<L: IsLayout> core::fmt::Debug for Offsets<L> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Offsets").field("layout", &self.layout).field("left", &self.len()).finish()
    }
}
