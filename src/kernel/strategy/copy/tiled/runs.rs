//! Viewing a job of any rank as a batch of matrices to transpose.
//!
//! A *run* is a group of loops that one side of the copy steps through evenly, as if it were a
//! single loop. Each source row is one pass through the source's run, and each position in that run
//! starts one row of the destination. The same holds the other way round. In a transpose from 3
//! rows of 5, the source's run has 5 positions, one for each destination row.

use crate::kernel::simd::cache::LONG_RUN;
use crate::kernel::simd::dim::{Dim, Pointers, Side, reverse, volume};
use crate::kernel::strategy::copy::job::Job;

/// A job, split into each side's run and the remaining loops.
pub struct Matrices<'a> {
    pub at: Pointers,
    pub size: usize,
    pub src: Run<'a>,
    pub dst: Run<'a>,
    /// A loop whose steps are so short, on one side, that neighbouring matrices share cache
    /// lines or prefetch streams. Each tile is repeated along it while those are still warm.
    pub repeat: Dim,
    pub outer: &'a [Dim],
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Fastest first, and never empty.
    pub dims: &'a [Dim],
    /// Elements in the run.
    pub len: usize,
    /// Bytes from one element to the next, on the run's own side.
    pub step: isize,
    side: Side,
}

impl Run<'_> {
    /// Bytes between the other side's rows, along the first loop.
    pub fn row_stride(&self) -> isize {
        self.row_stride_along(&self.dims[0])
    }

    /// The same along any of its loops.
    pub fn row_stride_along(&self, dim: &Dim) -> isize {
        self.side.other().stride(dim)
    }

    /// The other side's offset at `position`, and how far along the first loop that is.
    pub fn locate(&self, mut position: usize) -> (isize, usize) {
        let first = &self.dims[0];
        if position < first.extent {
            return (position as isize * self.row_stride(), position);
        }
        let along_first = position % first.extent;
        let mut offset = 0;
        for dim in self.dims {
            offset += (position % dim.extent) as isize * self.row_stride_along(dim);
            position /= dim.extent;
        }
        (offset, along_first)
    }
}

impl<'a> Matrices<'a> {
    /// Splits a job of at least two loops, whose first is the destination's fastest. The
    /// destination's run takes loops first, until it is `head_start` elements long.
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
            // The shorter run grows first, and so wins a loop that would continue both.
            match (dealer.continuation(&dst), dealer.continuation(&src)) {
                (Some(next), None) => dealer.extend(&mut dst, next),
                (Some(next), _) if dst.len <= src.len => dealer.extend(&mut dst, next),
                (_, Some(next)) => dealer.extend(&mut src, next),
                (None, None) => break,
            }
        }
        let repeat = dealer.take_repeat();

        let Dealer { job, dealt } = dealer;
        let (dst_dims, others) = job.dims.split_at(dst.dims);
        Self {
            at: job.at,
            size: job.size,
            src: src.finish(&others[..src.dims]),
            dst: dst.finish(dst_dims),
            repeat,
            outer: &job.dims[dealt..],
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

/// The loop with the smallest source stride. A broadcast has no order to follow, so it ranks last.
pub fn fastest_in_src(dims: &[Dim]) -> usize {
    (0..dims.len()).min_by_key(|&index| dims[index].src.unsigned_abs().wrapping_sub(1)).unwrap_or(0)
}

/// A run that is still growing.
struct Growing {
    side: Side,
    dims: usize,
    len: usize,
    step: isize,
}

impl Growing {
    fn finish<'a>(&self, dims: &'a [Dim]) -> Run<'a> {
        Run { dims, len: self.len, step: self.step, side: self.side }
    }
}

/// Deals out a job's loops in place: the destination's run, the source's run, then the rest.
struct Dealer<'a, 'b> {
    job: &'a mut Job<'b>,
    dealt: usize,
}

impl Dealer<'_, '_> {
    /// The loops still to deal. The other methods' indices count from here.
    fn rest(&self) -> &[Dim] {
        &self.job.dims[self.dealt..]
    }

    fn start_run(&mut self, index: usize, side: Side) -> Growing {
        let dim = self.deal(index, self.dealt, side);
        Growing { side, dims: 1, len: dim.extent, step: side.stride(&dim) }
    }

    /// The loop that continues `run`. A run that is long already leaves a loop whose step is short on the other side.
    fn continuation(&self, run: &Growing) -> Option<usize> {
        let span = run.step.unsigned_abs() * run.len;
        let is_long = run.len * self.job.size >= LONG_RUN;
        self.rest().iter().position(|dim| {
            run.side.stride(dim).unsigned_abs() == span && !(is_long && is_short_step(run.side.other().stride(dim)))
        })
    }

    fn extend(&mut self, run: &mut Growing, index: usize) {
        let place = match run.side {
            Side::Dst => run.dims,
            Side::Src => self.dealt,
        };
        run.len *= self.deal(index, place, run.side).extent;
        run.dims += 1;
    }

    fn take_repeat(&mut self) -> Dim {
        let candidates = self.rest().iter().enumerate();
        let best = candidates
            .filter(|(_, dim)| is_short_step(dim.src) || is_short_step(dim.dst))
            .min_by_key(|(_, dim)| dim.src.unsigned_abs());
        match best {
            Some((index, _)) => self.deal(index, self.dealt, Side::Dst),
            None => Dim::ONCE,
        }
    }

    /// Moves a loop to `place` among the dealt ones, turned to run forwards on `side`.
    fn deal(&mut self, index: usize, place: usize, side: Side) -> Dim {
        let Job { at, dims, .. } = self.job;
        for before in (place..self.dealt + index).rev() {
            dims.swap(before, before + 1);
        }
        self.dealt += 1;
        if side.stride(&dims[place]) < 0 {
            reverse(&mut dims[place], at);
        }
        dims[place]
    }
}

fn is_short_step(stride: isize) -> bool {
    (1..LONG_RUN).contains(&stride.unsigned_abs())
}
