//! Viewing a nest of any rank as a batch of matrices to transpose.
//!
//! A *run* is a group of axes that one side of the copy steps through evenly, as if it were a
//! single axis. The source's run forms the source's rows. Each position in it also starts one row
//! of the destination, at an offset that a window tabulates; and likewise the other way round.

use super::Axis;
use super::axes::{Nest, Pointers, reverse, volume};

/// A run of this many bytes is read or written about as fast as a longer one.
const LONG_RUN: usize = 512;

fn is_short_step(stride: isize) -> bool {
    (1..LONG_RUN).contains(&stride.unsigned_abs())
}

/// A nest, split into each side's run and the remaining axes.
pub(super) struct Matrices<'a> {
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
pub(super) struct Run<'a> {
    /// Fastest first, and never empty.
    pub axes: &'a [Axis],
    /// Elements in the run.
    pub len: usize,
    /// Bytes from one element to the next, on the run's own side.
    pub step: isize,
    /// An axis's stride on the other side.
    across: fn(&Axis) -> isize,
}

impl<'a> Matrices<'a> {
    /// Splits a nest of at least two axes, whose first is the destination's fastest. The
    /// destination's run has first pick of the axes until it is `head_start` elements long.
    pub fn split(nest: &'a mut Nest, head_start: usize) -> Self {
        let Nest { at, size, axes } = nest;
        // The axes are kept as the destination's run, the source's run, and the rest.
        let (mut dst_end, mut dst_len) = (1, axes[0].extent);
        let dst_step = axes[0].dst;
        while dst_len < head_start && dst_end + 1 < axes.len() {
            let Some(next) = find_next(axes, dst_end, dst_step, dst_len, |axis| axis.dst) else {
                break;
            };
            dst_len *= take(axes, next, dst_end, at, |axis| axis.dst);
            dst_end += 1;
        }

        let fastest = fastest_in_src(&axes[dst_end..]) + dst_end;
        let mut src_len = take(axes, fastest, dst_end, at, |axis| axis.src);
        let mut src_end = dst_end + 1;
        let src_step = axes[dst_end].src;
        loop {
            // A run that is long enough leaves alone an axis that the other side needs.
            let may_take =
                |len: usize, across: isize| len * *size < LONG_RUN || !is_short_step(across);
            let for_dst = find_next(axes, src_end, dst_step, dst_len, |axis| axis.dst)
                .filter(|&next| may_take(dst_len, axes[next].src));
            let for_src = find_next(axes, src_end, src_step, src_len, |axis| axis.src)
                .filter(|&next| may_take(src_len, axes[next].dst));
            // The shorter run grows first, and so wins an axis that would continue both.
            match (for_dst, for_src) {
                (Some(next), _) if for_src.is_none() || dst_len <= src_len => {
                    dst_len *= take(axes, next, dst_end, at, |axis| axis.dst);
                    dst_end += 1;
                }
                (_, Some(next)) => src_len *= take(axes, next, src_end, at, |axis| axis.src),
                _ => break,
            }
            src_end += 1;
        }

        let mut outer_start = src_end;
        let mut repeat = Axis::ONCE;
        let short =
            |&index: &usize| is_short_step(axes[index].src) || is_short_step(axes[index].dst);
        let by_src = (src_end..axes.len())
            .filter(short)
            .min_by_key(|&index| axes[index].src.unsigned_abs());
        if let Some(index) = by_src {
            take(axes, index, src_end, at, |axis| axis.dst);
            repeat = axes[src_end];
            outer_start += 1;
        }

        Self {
            at: *at,
            size: *size,
            dst: Run::new(&axes[..dst_end], dst_step, |axis| axis.src),
            src: Run::new(&axes[dst_end..src_end], src_step, |axis| axis.dst),
            repeat,
            outer: &axes[outer_start..],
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
pub(super) fn fastest_in_src(axes: &[Axis]) -> usize {
    (0..axes.len())
        .min_by_key(|&index| axes[index].src.unsigned_abs().wrapping_sub(1))
        .unwrap_or(0)
}

/// The axis, at `from` or later, that continues a run of `len` elements `step` bytes apart.
fn find_next(
    axes: &[Axis],
    from: usize,
    step: isize,
    len: usize,
    stride: fn(&Axis) -> isize,
) -> Option<usize> {
    let span = step.unsigned_abs() * len;
    (from..axes.len()).find(|&index| stride(&axes[index]).unsigned_abs() == span)
}

/// Moves an axis down from `from` to `to`, turns it so that `stride` is not negative, and returns
/// its extent.
fn take(
    axes: &mut [Axis],
    from: usize,
    to: usize,
    at: &mut Pointers,
    stride: fn(&Axis) -> isize,
) -> usize {
    for index in (to..from).rev() {
        axes.swap(index, index + 1);
    }
    if stride(&axes[to]) < 0 {
        reverse(&mut axes[to], at);
    }
    axes[to].extent
}

impl<'a> Run<'a> {
    fn new(axes: &'a [Axis], step: isize, across: fn(&Axis) -> isize) -> Self {
        Self {
            axes,
            len: volume(axes),
            step,
            across,
        }
    }

    /// Bytes between the other side's rows, along the first axis.
    pub fn row_stride(&self) -> isize {
        (self.across)(&self.axes[0])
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
            offset += (position % axis.extent) as isize * (self.across)(axis);
            position /= axis.extent;
        }
        (offset, along_first)
    }
}
