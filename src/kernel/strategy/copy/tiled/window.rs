//! Tables of where a tile's rows start.

use core::mem::MaybeUninit;
use core::ops::Range;

use super::runs::Run;

/// The most rows that a tile can have on either side.
pub const MAX_ROWS: usize = 512;

/// A shared table has room for this many rows before a tile's.
const MOST_SKIPPED: usize = 32;

/// The other side's row offsets for a range of positions in one run.
pub struct Window {
    /// The first `len` are initialised. Zeroing them all would double the cost of a small copy.
    rows: [MaybeUninit<isize>; MOST_SKIPPED + MAX_ROWS],
    len: usize,
    /// The position that `rows` was tabulated from.
    start: usize,
}

impl Window {
    #[cfg_attr(optimised, inline(always))]
    pub fn new() -> Self {
        Self { rows: [const { MaybeUninit::uninit() }; MOST_SKIPPED + MAX_ROWS], len: 0, start: 0 }
    }

    /// The rows at these positions, as a base, offsets from it, and their pitch if they have one.
    /// A window serves one run for its whole life.
    pub fn rows(&mut self, run: &Run, range: &Range<usize>) -> (isize, &[isize], Option<isize>) {
        let len = range.len();
        // A range that stays within one pass of some loop has the same rows as in the first such pass, but for a base.
        // So ranges share one table, and differ only in where they start among the steps of any faster loops.
        let (period, phase) = period_and_phase(run, range);
        let (base, start, skipped) =
            if phase <= MOST_SKIPPED { (run.locate(range.start - phase).0, 0, phase) } else { (0, range.start, 0) };
        if start != self.start || skipped + len > self.len {
            tabulate(run, start, &mut self.rows[..skipped + len]);
            (self.start, self.len) = (start, skipped + len);
        }
        // SAFETY: `skipped + len <= self.len`, and `tabulate` wrote that many entries.
        let rows = unsafe { core::slice::from_raw_parts(self.rows.as_ptr().add(skipped).cast(), len) };
        (base, rows, (period == 1 && len <= run.dims[0].extent).then(|| run.row_stride()))
    }
}

/// Finds the fastest loop of which one pass has all the range. Returns the positions in each of its steps, and how
/// far into a step the range starts.
#[inline]
fn period_and_phase(run: &Run, range: &Range<usize>) -> (usize, usize) {
    let (mut period, mut phase) = (1, 0);
    for dim in &run.dims[..run.dims.len() - 1] {
        let pass = period * dim.extent;
        let in_pass = range.start % pass;
        if in_pass + range.len() <= pass {
            break;
        }
        (period, phase) = (pass, in_pass);
    }
    (period, phase)
}

/// Leading loops with no more than this many positions in all are too short to loop over.
const SHORT_PERIOD: usize = 24;

/// Fills all of `rows` with the offsets from position `start` on.
fn tabulate(run: &Run, start: usize, rows: &mut [MaybeUninit<isize>]) {
    let (mut period, mut leading) = (1, 0);
    while leading + 1 < run.dims.len() && period * run.dims[leading].extent <= SHORT_PERIOD {
        period *= run.dims[leading].extent;
        leading += 1;
    }
    if leading == 0 || rows.len() <= period {
        return tabulate_by_first_loop(run, start, rows);
    }

    // Each entry is the one a period earlier plus a step. The step is the next loop's stride,
    // except in the one period after that loop wraps round.
    tabulate_by_first_loop(run, start, &mut rows[..period]);
    let lap = period * run.dims[leading].extent;
    let mut done = period;
    while done < rows.len() {
        let position = start + done;
        let step = run.locate(position).0 - run.locate(position - period).0;
        let in_lap = position % lap;
        let same_until = if in_lap < period { period } else { lap };
        let end = (done + same_until - in_lap).min(rows.len());
        for index in done..end {
            // SAFETY: every entry before `index` has been written.
            let earlier = unsafe { rows[index - period].assume_init() };
            rows[index].write(earlier + step);
        }
        done = end;
    }
}

fn tabulate_by_first_loop(run: &Run, start: usize, rows: &mut [MaybeUninit<isize>]) {
    let first = &run.dims[0];
    let stride = run.row_stride();
    let mut done = 0;
    while done < rows.len() {
        let (mut offset, along_first) = run.locate(start + done);
        let count = (first.extent - along_first).min(rows.len() - done);
        for row in &mut rows[done..done + count] {
            row.write(offset);
            offset = offset.wrapping_add(stride);
        }
        done += count;
    }
}
