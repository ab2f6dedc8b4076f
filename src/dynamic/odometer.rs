//! Counting through the offsets of a run-time layout. It divides only after each *plane*: one pass through the first two leaves.
//!
//! A `for` loop is vectorised only if the iterator's fields stay in registers, and each step is little code. So no
//! field is indexed by a variable or lent to a call, and the work between planes is a call on a copy of the leaves.

use super::tree::INLINE_LEAVES;
use crate::flat::{Boundary, Counter, FlatLeaf, NextRun};
use alloc::boxed::Box;
use core::iter::FusedIterator;

/// The offsets of a `DynLayout` in index order.
#[derive(Clone)]
pub struct Odometer {
    counter: Counter,
    boundary: Boundary,
    planes: Planes,
}

/// Finds each run along the first leaf.
#[derive(Clone)]
struct Planes {
    /// How each run follows the one before it in the same plane.
    usual: NextRun,
    runs_in_plane: usize,
    /// The number of the current plane, and that of the current run in it.
    plane: usize,
    run: usize,
    /// Padded with leaves of one step. `long` takes its place if there are more.
    short: [FlatLeaf; INLINE_LEAVES],
    long: Option<Box<[FlatLeaf]>>,
}

impl Planes {
    fn new(leaves: &[FlatLeaf]) -> Self {
        let mut short = [FlatLeaf::UNIT; INLINE_LEAVES];
        short.iter_mut().zip(leaves).for_each(|(to, leaf)| (to.extent, to.stride) = (leaf.extent, leaf.stride));
        let [first, second, ..] = short;
        let usual = NextRun {
            len: first.extent,
            jump: second.stride.wrapping_sub(first.stride.wrapping_mul(first.extent as isize)),
        };
        let long = (leaves.len() > INLINE_LEAVES).then(|| leaves.into());
        Self { usual, runs_in_plane: second.extent, plane: 0, run: 0, short, long }
    }

    /// The caller has checked that there is another run.
    #[inline(always)]
    fn next_run(&mut self) -> NextRun {
        self.run += 1;
        if self.run < self.runs_in_plane {
            return self.usual;
        }
        (self.plane, self.run) = (self.plane + 1, 0);
        let further = jump_to(self.plane, &{ self.short }, self.long.as_deref());
        NextRun { jump: self.usual.jump.wrapping_add(further), ..self.usual }
    }
}

/// The distance to the start of `plane`, from where one more run of the plane before it would start. No leaf is empty.
///
/// As a C function it is known not to unwind. Unwinding would drop the iterator, which takes its address.
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
extern "C" fn jump_to(mut plane: usize, short: &[FlatLeaf; INLINE_LEAVES], long: Option<&[FlatLeaf]>) -> isize {
    let back = |leaf: &FlatLeaf, steps: usize| leaf.stride.wrapping_mul(steps as isize).wrapping_neg();
    let mut jump = back(&short[1], short[1].extent);
    for leaf in long.unwrap_or(short).iter().skip(2) {
        if !plane.is_multiple_of(leaf.extent) {
            return jump.wrapping_add(leaf.stride);
        }
        (plane, jump) = (plane / leaf.extent, jump.wrapping_add(back(leaf, leaf.extent - 1)));
    }
    jump
}

impl Odometer {
    #[inline(always)]
    pub fn new(leaves: &[FlatLeaf]) -> Self {
        Self { planes: Planes::new(leaves), counter: Counter::new(leaves), boundary: Boundary::NONE }
    }
}

impl Iterator for Odometer {
    type Item = isize;

    #[inline(always)]
    fn next(&mut self) -> Option<isize> {
        self.counter.next(
            &mut self.boundary,
            #[inline(always)]
            || self.planes.next_run(),
        )
    }

    fn nth(&mut self, skipped: usize) -> Option<isize> {
        let Planes { runs_in_plane, plane, run, short, long, .. } = &mut self.planes;
        if let Some(number) = self.counter.skip(skipped, long.as_deref().unwrap_or(short)) {
            (*plane, *run) = (number / *runs_in_plane, number % *runs_in_plane);
        }
        self.boundary = self.counter.boundary(0);
        self.next()
    }

    #[inline]
    fn fold<A, F: FnMut(A, isize) -> A>(mut self, state: A, f: F) -> A {
        self.counter.fold(|| self.planes.next_run(), state, f)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.counter.left(), Some(self.counter.left()))
    }
}

impl ExactSizeIterator for Odometer {}
impl FusedIterator for Odometer {}
