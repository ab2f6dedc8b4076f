//! Two loops: the unit of work that is handed to the code compiled for a closure.

use super::loops::Loop;
use crate::flat::FlatLeaf;

/// Some rows of equal length, in each of `N` operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel<const N: usize> {
    pub start: [isize; N],
    /// The inner loop, along a row.
    pub row: Loop<N>,
    /// The outer loop, from one row to the next.
    pub rows: Loop<N>,
}

impl<const N: usize> Panel<N> {
    /// The panel that covers layouts with the same extents, none of them 0, if merging neighbouring
    /// leaves gets them down to two loops. Its rows follow the first operand.
    ///
    /// Most small jobs are of this kind, and this takes far less time than a [`Nest`](super::Nest).
    #[inline(always)]
    pub fn of(layouts: [&[FlatLeaf]; N]) -> Option<Self> {
        let (mut earlier, mut last) = (Loop::ONCE, Loop::ONCE);
        for place in 0..layouts[0].len() {
            let next = loop_at(layouts, place)?;
            if last.extent == 1 {
                last = next;
            } else if next.extent == 1 || last.is_continued_by(&next) {
                last.extent *= next.extent;
            } else if next.is_continued_by(&last) {
                last = Loop { extent: next.extent * last.extent, ..next };
            } else if earlier.extent == 1 {
                (earlier, last) = (last, next);
            } else {
                return None;
            }
        }
        let (row, rows) = if earlier.rank_in(0) < last.rank_in(0) { (earlier, last) } else { (last, earlier) };
        Some(Self { start: [0; N], row, rows })
    }

    /// The loops of matrices with the same extents, and whether the second should be the inner one.
    /// Nothing is merged or swapped, so an extent or a stride that is static stays a constant.
    #[inline(always)]
    pub fn of_matrices(layouts: [&[FlatLeaf]; N]) -> Option<(Self, bool)> {
        let &[down, across] = layouts[0] else { return None };
        let by_rows = down.step() != 1 && across.step() <= down.step().max(1);
        let panel = Self { start: [0; N], row: loop_at(layouts, 0)?, rows: loop_at(layouts, 1)? };
        Some((panel, by_rows || (across.static_stride() && across.step() == 1)))
    }

    /// Its length, if it is one loop with these strides. A short job of that kind takes less time than its plan would.
    #[inline(always)]
    pub fn lone_run(&self, strides: [isize; N]) -> Option<usize> {
        (self.rows.extent == 1 && self.row.steps_by(strides)).then_some(self.row.extent)
    }

    /// The same panel, with each operand's offsets multiplied.
    #[inline(always)]
    pub fn scaled(self, scale: [usize; N]) -> Self {
        let start = Loop { extent: 1, strides: self.start }.scaled(scale).strides;
        Self { start, row: self.row.scaled(scale), rows: self.rows.scaled(scale) }
    }

    /// The same elements, with both loops running forwards in the first operand.
    #[inline(always)]
    pub fn forwards(mut self) -> Self {
        self.row.run_forwards(0, &mut self.start);
        self.rows.run_forwards(0, &mut self.start);
        self
    }

    /// The same elements, in a single row if the rows continue one another.
    #[inline(always)]
    pub fn merged(self) -> Self {
        let Self { start, row, rows } = self;
        let row_of_all = Loop { extent: row.extent * rows.extent, ..row };
        if row.is_continued_by(&rows) { Self { start, row: row_of_all, rows: Loop::ONCE } } else { self }
    }

    /// The same elements, with the two loops exchanged.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self { start: self.start, row: self.rows, rows: self.row }
    }

    /// Folds over the offsets, row by row.
    #[inline(always)]
    pub fn fold<State>(self, mut state: State, f: &mut impl FnMut(State, [isize; N]) -> State) -> State {
        for row in 0..self.rows.extent {
            let start = self.rows.advance(self.start, row);
            for step in 0..self.row.extent {
                state = f(state, self.row.advance(start, step));
            }
        }
        state
    }
}

/// The loop over leaf `place` of each layout. `None` if their numbers of leaves, or those leaves' extents, differ.
#[inline(always)]
pub fn loop_at<const N: usize>(layouts: [&[FlatLeaf]; N], place: usize) -> Option<Loop<N>> {
    let mut each = Loop { extent: layouts[0][place].extent, strides: [0; N] };
    let mut k = 0;
    // Iterators would not fold away in a build for size.
    while k < N {
        if layouts[k].len() != layouts[0].len() || layouts[k][place].extent != each.extent {
            return None;
        }
        (each.strides[k], k) = (layouts[k][place].stride, k + 1);
    }
    Some(each)
}
