//! Counting through the offsets of a run-time layout without dividing.

use super::tree::INLINE_LEAVES;
use crate::flat::{Boundary, Counter, FlatLeaf, carry};
use alloc::{boxed::Box, vec};
use core::iter::FusedIterator;

/// The offsets of a `DynLayout` in index order.
#[derive(Clone)]
pub struct Odometer {
    wheels: Wheels,
    counter: Counter,
    boundary: Boundary,
}

/// The leaves, and the current coordinate in each.
///
/// A `for` loop is vectorised only if the iterator's fields stay in registers, and they do only if none is indexed by a
/// variable. So a short list is padded to a fixed length with leaves of one step, and is used through a copy.
#[derive(Clone)]
struct Wheels {
    digits: [usize; INLINE_LEAVES],
    leaves: [FlatLeaf; INLINE_LEAVES],
    /// Takes the place of the other two where there are more leaves.
    long: Option<LongWheels>,
}

type LongWheels = (Box<[usize]>, Box<[FlatLeaf]>);

impl Wheels {
    fn new(leaves: &[FlatLeaf]) -> Self {
        Self {
            digits: [0; INLINE_LEAVES],
            leaves: core::array::from_fn(|k| leaves.get(k).copied().unwrap_or(FlatLeaf::UNIT)),
            long: (leaves.len() > INLINE_LEAVES).then(|| (vec![0; leaves.len()].into(), leaves.into())),
        }
    }

    /// Lets `f` change the digits.
    #[inline(always)]
    fn turn<R>(&mut self, f: impl FnOnce(&mut [usize], &[FlatLeaf]) -> R) -> R {
        if let Some((digits, leaves)) = &mut self.long {
            return f(digits, leaves);
        }
        let mut copy = self.digits;
        let result = f(&mut copy, &{ self.leaves });
        self.digits = copy;
        result
    }
}

impl Odometer {
    #[inline(always)]
    pub fn new(leaves: &[FlatLeaf]) -> Self {
        Self { wheels: Wheels::new(leaves), counter: Counter::new(leaves), boundary: Boundary::NONE }
    }
}

impl Iterator for Odometer {
    type Item = isize;

    #[inline(always)]
    fn next(&mut self) -> Option<isize> {
        self.counter.next(
            &mut self.boundary,
            #[inline(always)]
            || self.wheels.turn(carry),
        )
    }

    fn nth(&mut self, skipped: usize) -> Option<isize> {
        self.wheels.turn(|digits, leaves| self.counter.skip(skipped, digits, leaves));
        self.boundary = self.counter.boundary(0);
        self.next()
    }

    #[inline]
    fn fold<A, F: FnMut(A, isize) -> A>(mut self, state: A, f: F) -> A {
        self.counter.fold(|| self.wheels.turn(carry), state, f)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.counter.left(), Some(self.counter.left()))
    }
}

impl ExactSizeIterator for Odometer {}
impl FusedIterator for Odometer {}
