//! Viewing a job of any rank as a batch of matrices to transpose.
//!
//! A *run* is a group of axes that one side of the copy steps through evenly, as if it were a
//! single axis. The source's run forms the source's rows. Each position in it also starts one row
//! of the destination, at an offset that a window tabulates; and likewise the other way round.

use crate::kernel::simd::axis::{Axis, Pointers, Side, reverse, volume};
use crate::kernel::strategy::copy::job::Job;

/// A run of this many bytes is read or written about as fast as a longer one.
const LONG_RUN: usize = 512;

/// A job, split into each side's run and the remaining axes.
pub struct Matrices<'a> {
    pub at: Pointers,
    pub size: usize,
    pub src: Run<'a>,
    pub dst: Run<'a>,
    /// An axis whose steps are so short, on one side, that neighbouring matrices share cache
    /// lines or prefetch streams. Each tile is repeated along it while those are still warm.
    pub repeat: Axis,
    pub outer: &'a [Axis],
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Fastest first, and never empty.
    pub axes: &'a [Axis],
    /// Elements in the run.
    pub len: usize,
    /// Bytes from one element to the next, on the run's own side.
    pub step: isize,
    side: Side,
}

impl Run<'_> {
    /// Bytes between the other side's rows, along the first axis.
    pub fn row_stride(&self) -> isize {
        self.side.other().stride(&self.axes[0])
    }

    /// The other side's offset at `position`, and how far along the first axis that is.
    pub fn locate(&self, mut position: usize) -> (isize, usize) {
        let first = &self.axes[0];
        if position < first.extent {
            return (position as isize * self.row_stride(), position);
        }
        let along_first = position % first.extent;
        let mut offset = 0;
        for axis in self.axes {
            offset += (position % axis.extent) as isize * self.side.other().stride(axis);
            position /= axis.extent;
        }
        (offset, along_first)
    }
}

impl<'a> Matrices<'a> {
    /// Splits a job of at least two axes, whose first is the destination's fastest. The
    /// destination's run has first pick of the axes until it is `head_start` elements long.
    pub fn split(job: &'a mut Job, head_start: usize) -> Self {
        let mut dealer = Dealer { job, dealt: 0 };
        let mut dst = dealer.start_run(0, Side::Dst);
        while dst.len < head_start && dealer.rest().len() > 1 {
            let Some(next) = dealer.continuation(&dst) else {
                break;
            };
            dealer.extend(&mut dst, next);
        }
        let mut src = dealer.start_run(fastest_in_src(dealer.rest()), Side::Src);
        loop {
            // The shorter run grows first, and so wins an axis that would continue both.
            match (dealer.continuation(&dst), dealer.continuation(&src)) {
                (Some(next), None) => dealer.extend(&mut dst, next),
                (Some(next), _) if dst.len <= src.len => dealer.extend(&mut dst, next),
                (_, Some(next)) => dealer.extend(&mut src, next),
                (None, None) => break,
            }
        }
        let repeat = dealer.take_repeat();

        let Dealer { job, dealt } = dealer;
        let (dst_axes, others) = job.axes.split_at(dst.axes);
        Self {
            at: job.at,
            size: job.size,
            src: src.finish(&others[..src.axes]),
            dst: dst.finish(dst_axes),
            repeat,
            outer: &job.axes[dealt..],
        }
    }

    pub fn bytes(&self) -> usize {
        self.size * self.src.len * self.dst.len * self.repeat.extent * volume(self.outer)
    }

    /// Whether each row of the destination starts where the one before it ends.
    pub fn dst_rows_adjoin(&self) -> bool {
        self.src.row_stride() == (self.dst.len * self.size) as isize
    }

    /// Whether the rows of both sides are free of gaps.
    pub fn is_dense(&self) -> bool {
        self.src.step == self.size as isize && self.dst.step == self.size as isize
    }
}

/// The axis with the smallest source stride. A broadcast has no order to follow, so it ranks last.
pub fn fastest_in_src(axes: &[Axis]) -> usize {
    (0..axes.len()).min_by_key(|&index| axes[index].src.unsigned_abs().wrapping_sub(1)).unwrap_or(0)
}

/// A run that is still growing.
struct Growing {
    side: Side,
    axes: usize,
    len: usize,
    step: isize,
}

impl Growing {
    fn finish<'a>(&self, axes: &'a [Axis]) -> Run<'a> {
        Run { axes, len: self.len, step: self.step, side: self.side }
    }
}

/// Deals out a job's axes in place: the destination's run, the source's run, then the rest.
struct Dealer<'a, 'b> {
    job: &'a mut Job<'b>,
    dealt: usize,
}

impl Dealer<'_, '_> {
    /// The axes still to deal. The other methods' indices count from here.
    fn rest(&self) -> &[Axis] {
        &self.job.axes[self.dealt..]
    }

    fn start_run(&mut self, index: usize, side: Side) -> Growing {
        let axis = self.deal(index, self.dealt, side);
        Growing { side, axes: 1, len: axis.extent, step: side.stride(&axis) }
    }

    /// The axis that continues `run`, unless the run is long already and the other side needs it.
    fn continuation(&self, run: &Growing) -> Option<usize> {
        let span = run.step.unsigned_abs() * run.len;
        let is_long = run.len * self.job.size >= LONG_RUN;
        self.rest().iter().position(|axis| {
            run.side.stride(axis).unsigned_abs() == span && !(is_long && is_short_step(run.side.other().stride(axis)))
        })
    }

    fn extend(&mut self, run: &mut Growing, index: usize) {
        let place = match run.side {
            Side::Dst => run.axes,
            Side::Src => self.dealt,
        };
        run.len *= self.deal(index, place, run.side).extent;
        run.axes += 1;
    }

    fn take_repeat(&mut self) -> Axis {
        let candidates = self.rest().iter().enumerate();
        let best = candidates
            .filter(|(_, axis)| is_short_step(axis.src) || is_short_step(axis.dst))
            .min_by_key(|(_, axis)| axis.src.unsigned_abs());
        match best {
            Some((index, _)) => self.deal(index, self.dealt, Side::Dst),
            None => Axis::ONCE,
        }
    }

    /// Moves an axis to `place` among the dealt ones, turned to run forwards on `side`.
    fn deal(&mut self, index: usize, place: usize, side: Side) -> Axis {
        let Job { at, axes, .. } = self.job;
        for before in (place..self.dealt + index).rev() {
            axes.swap(before, before + 1);
        }
        self.dealt += 1;
        if side.stride(&axes[place]) < 0 {
            reverse(&mut axes[place], at);
        }
        axes[place]
    }
}

fn is_short_step(stride: isize) -> bool {
    (1..LONG_RUN).contains(&stride.unsigned_abs())
}
