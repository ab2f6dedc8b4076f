//! Letting a closure's own loop write its results past the caches, which it can do only for whole cache lines.
//!
//! A row starts and ends anywhere in a line. So it has a *head* and a *tail*, which are stored as usual, and its lines
//! between them. Those may go in pieces that are cut anywhere: a line belongs to the piece in which it ends.

use super::batch::{Ahead, Batch, Body, OPERANDS, Stepping, fills_lines};
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::opaque;
use crate::kernel::simd::prefetch::DELAY_STEP;
use crate::kernel::simd::streaming::StreamKernel;
use crate::walk::{Loop, is_broadcast};

/// The fewest cycles in which to prefetch a line. Main memory takes nearly twice as long to deliver it, but has the time
/// between batches too.
fn cycles_for_a_line(machine: &Machine) -> usize {
    if machine.has_deep_queues { 4 } else { 8 }
}

/// Whether a first operand with this element, and others at multiples of its `size` from it, can be written so.
pub fn can_stream(element: *const u8, size: usize, machine: Machine) -> bool {
    fills_lines(size) && element.addr().is_multiple_of(size) && machine.backend.has_wide_closures()
}

/// The element sizes of the sources that come from main memory. A broadcast stays in the caches.
pub fn fetched_sizes(loops: &[Loop<OPERANDS>], sizes: [usize; OPERANDS]) -> impl Iterator<Item = usize> {
    (1..OPERANDS).filter(|&k| !is_broadcast(loops, k)).map(move |k| sizes[k])
}

/// Hands a closure pieces of rows without gaps. Dropping it completes the writes, also when the closure panics.
///
/// Starts are moved one by one, by way of [`opaque`]. A wide load of words that were just stored would wait for all
/// earlier stores, and streamed ones are slow.
pub struct Lines<'a, 'b> {
    body: &'a mut Body<'b>,
    kernel: StreamKernel,
    batch: Batch,
    /// Each operand's first element in the next piece.
    pub start: [*mut u8; OPERANDS],
    /// What that piece prefetches.
    pub ahead: Ahead,
}

impl<'a, 'b> Lines<'a, 'b> {
    /// The job's `loops` set the pace of the prefetches. `steps` are the strides along a row of a piece: each operand's size, or
    /// what else [`Stepping::Lines`] allows. It has no piece yet.
    ///
    /// # Safety
    ///
    /// The first operand is only written, and [`can_stream`].
    pub unsafe fn new(
        body: &'a mut Body<'b>,
        kernel: StreamKernel,
        loops: &[Loop<OPERANDS>],
        steps: [isize; OPERANDS],
        machine: &Machine,
    ) -> Self {
        let (start, pitches) = ([core::ptr::null_mut(); OPERANDS], [0; OPERANDS]);
        let row = Loop { extent: 0, strides: steps };
        let batch = Batch { start, row, rows: Loop::ONCE, stepping: Stepping::Unit };
        let fetched: usize = fetched_sizes(loops, body.sizes).map(|size| size.min(LINE)).sum();
        let pause = fetched * cycles_for_a_line(machine) / (DELAY_STEP * body.sizes[0]);
        Self { body, kernel, batch, start, ahead: Ahead { start, pitches, pause } }
    }

    /// Sets the bytes from row to row.
    #[inline(always)]
    pub fn set_pitches(&mut self, pitches: [isize; OPERANDS]) {
        self.batch.rows.strides = pitches;
    }

    /// Moves the start along its row.
    #[inline(always)]
    pub fn skip(&mut self, elements: usize) {
        for (start, step) in self.start.iter_mut().zip(&self.batch.row.strides) {
            *start = opaque(*start).wrapping_offset(elements as isize * step);
        }
    }

    /// Visits the heads of so many rows, and the lines that end in their first `width` elements, which fill one or more.
    ///
    /// # Safety
    ///
    /// Those are elements of the job, or stand for them in a buffer.
    #[inline(always)]
    pub unsafe fn begin(&mut self, [width, height]: [usize; 2]) {
        for (row, rows) in self.alike(height) {
            let head = self.in_line_before(self.address(row, 0).wrapping_neg());
            self.visit([0, row], [head, rows], false);
        }
        // The closure moves each start back to that of its line. From one element short of a line into a row, that leads
        // to the end of the head, however long that is.
        let skipped = self.in_line_before(LINE - 1);
        self.visit([skipped, 0], [width - skipped, height], true);
    }

    /// Visits the lines that end in the next `width` elements of so many rows.
    ///
    /// # Safety
    ///
    /// That of [`begin`](Self::begin), also for the elements that come before each row's in its first line.
    #[inline(always)]
    pub unsafe fn resume(&mut self, sides: [usize; 2]) {
        self.visit([0, 0], sides, true);
    }

    /// Visits the tails of so many rows, which end after `width` elements. Those fill a line or more.
    ///
    /// # Safety
    ///
    /// That of [`begin`](Self::begin).
    #[inline(always)]
    pub unsafe fn finish(&mut self, [width, height]: [usize; 2]) {
        for (row, rows) in self.alike(height) {
            let tail = self.in_line_before(self.address(row, width));
            self.visit([width - tail, row], [tail, rows], false);
        }
    }

    /// So many rows all together if they start at the same place in a line, and otherwise one by one: each group's first row,
    /// and its number of rows.
    #[inline(always)]
    fn alike(&self, height: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let is_one_group = self.batch.rows.strides[0].unsigned_abs().is_multiple_of(LINE);
        let (groups, rows) = if is_one_group { (1, height) } else { (height, 1) };
        (0..groups).map(move |row| (row, rows))
    }

    #[inline(always)]
    fn address(&self, row: usize, column: usize) -> usize {
        self.start[0].wrapping_offset(row as isize * self.batch.rows.strides[0]).addr() + column * self.body.sizes[0]
    }

    /// How many elements of the first operand come before this address in its line.
    #[inline(always)]
    fn in_line_before(&self, address: usize) -> usize {
        (address % LINE) >> self.body.sizes[0].trailing_zeros()
    }

    #[inline(always)]
    fn visit(&mut self, [column, row]: [usize; 2], [width, height]: [usize; 2], streams: bool) {
        if width == 0 {
            return;
        }
        let Self { body, batch, start, ahead, .. } = self;
        for (k, start) in start.iter().enumerate() {
            let first = opaque(*start).wrapping_offset(row as isize * batch.rows.strides[k]);
            batch.start[k] = first.wrapping_offset(column as isize * batch.row.strides[k]);
        }
        (batch.row.extent, batch.rows.extent) = (width, height);
        // A head or a tail is shorter than a line, so a repeated value lasts for it as if it had no gaps.
        batch.stepping = if streams { Stepping::Lines(ahead) } else { Stepping::Unit };
        (body.visit)(batch);
    }
}

impl Drop for Lines<'_, '_> {
    fn drop(&mut self) {
        self.kernel.fence();
    }
}
