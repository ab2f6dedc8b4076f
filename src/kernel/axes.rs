//! Simplifying and walking a nest of loops.

use super::Axis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Src,
    Dst,
}

impl Side {
    pub fn other(self) -> Self {
        self.first((Self::Src, Self::Dst)).1
    }

    /// The axis's stride on this side.
    pub fn stride(self, axis: &Axis) -> isize {
        self.first((axis.src, axis.dst)).0
    }

    /// Reorders a `(src, dst)` pair to put this side first, or restores that order.
    #[inline(always)]
    pub fn first<T>(self, (src, dst): (T, T)) -> (T, T) {
        match self {
            Self::Src => (src, dst),
            Self::Dst => (dst, src),
        }
    }
}

/// One element's place on both sides of a copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pointers {
    pub dst: *mut u8,
    pub src: *const u8,
}

impl Pointers {
    #[inline(always)]
    pub fn offset(self, dst: isize, src: isize) -> Self {
        Self { dst: self.dst.wrapping_offset(dst), src: self.src.wrapping_offset(src) }
    }

    /// The place `steps` further along `axis`.
    #[inline(always)]
    pub fn along(self, axis: &Axis, steps: usize) -> Self {
        self.offset(axis.dst * steps as isize, axis.src * steps as isize)
    }
}

/// A copy of at least one byte, with strides in bytes.
pub(super) struct Nest<'a> {
    /// The element at coordinate zero.
    pub at: Pointers,
    /// Bytes in an element.
    pub size: usize,
    /// Every extent is at least 2.
    pub axes: &'a mut [Axis],
}

impl<'a> Nest<'a> {
    /// The same copy in the fewest axes, sorted by their `dst` strides, which are positive. A run
    /// that is contiguous on both sides becomes one wider element. `None` if there is nothing to
    /// copy.
    pub fn simplified(mut at: Pointers, mut size: usize, axes: &'a mut [Axis]) -> Option<Self> {
        if size == 0 || axes.iter().any(|axis| axis.extent == 0) {
            return None;
        }
        let mut sorted = 0;
        for next in 0..axes.len() {
            let mut axis = axes[next];
            // The strides of a one-step axis are arbitrary, and may overflow if scaled.
            if axis.extent == 1 {
                continue;
            }
            axis.src *= size as isize;
            axis.dst *= size as isize;
            if axis.dst < 0 {
                reverse(&mut axis, &mut at);
            }
            let mut place = sorted;
            while place > 0 && axes[place - 1].dst > axis.dst {
                axes[place] = axes[place - 1];
                place -= 1;
            }
            axes[place] = axis;
            sorted += 1;
        }

        let mut merged = 0;
        for next in 0..sorted {
            let axis = axes[next];
            if merged == 0 && axis.src == size as isize && axis.dst == size as isize {
                size *= axis.extent;
            } else if merged > 0 && continues(&axes[merged - 1], &axis) {
                axes[merged - 1].extent *= axis.extent;
            } else {
                axes[merged] = axis;
                merged += 1;
            }
        }
        let axes = &mut axes[..merged];
        Some(Self { at, size, axes })
    }

    pub fn elements(&self) -> usize {
        volume(self.axes)
    }
}

/// Whether a step along `outer` lands just past the end of `inner`, on both sides.
fn continues(inner: &Axis, outer: &Axis) -> bool {
    let extent = inner.extent as isize;
    inner.src.checked_mul(extent) == Some(outer.src) && inner.dst.checked_mul(extent) == Some(outer.dst)
}

/// Makes `axis` visit the same pairs of elements from its other end.
pub(super) fn reverse(axis: &mut Axis, at: &mut Pointers) {
    *at = at.along(axis, axis.extent - 1);
    axis.src = -axis.src;
    axis.dst = -axis.dst;
}

/// The number of coordinates.
pub(super) fn volume(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.extent).product()
}

/// Calls `visit` at every coordinate, with the first axis fastest.
pub(super) fn walk(at: Pointers, axes: &[Axis], visit: &mut dyn FnMut(Pointers)) {
    match axes {
        [] => visit(at),
        [axis] => (0..axis.extent).for_each(|i| visit(at.along(axis, i))),
        [inner @ .., axis] => (0..axis.extent).for_each(|i| walk(at.along(axis, i), inner, visit)),
    }
}
