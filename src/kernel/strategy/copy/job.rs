//! A copy in its simplest form, from which a strategy is chosen.

use arrayvec::ArrayVec;

use crate::kernel::simd::axis::{Axis, Pointers, volume};
use crate::walk::{Loop, MOST_LOOPS};

/// Room for the axes of a [`Job`].
pub type Axes = ArrayVec<Axis, MOST_LOOPS>;

/// A copy of at least one byte.
pub struct Job<'a> {
    /// The element at coordinate zero.
    pub at: Pointers,
    /// Bytes in an element.
    pub size: usize,
    /// Every extent is at least 2. They start out sorted by their `dst` strides, which are positive.
    pub axes: &'a mut [Axis],
}

impl<'a> Job<'a> {
    /// Takes loops that are in the destination's order. A run that is contiguous on both sides
    /// becomes one wider element.
    pub fn new(at: Pointers, size: usize, loops: &[Loop<2>], room: &'a mut Axes) -> Self {
        let (size, loops) = match loops {
            [run, rest @ ..] if run.strides == [size as isize; 2] => (size * run.extent, rest),
            _ => (size, loops),
        };
        loops.iter().for_each(|each| room.push(axis_of(each)));
        Self { at, size, axes: room }
    }

    /// The bytes that the leading axes cover in the destination with no gap, and how many axes those
    /// are. It stops at the first that is not `wanted`.
    pub fn record(&self, wanted: impl Fn(&Axis) -> bool) -> (usize, usize) {
        let (mut bytes, mut inside) = (self.size, 0);
        while let Some(axis) = self.axes.get(inside).filter(|axis| axis.dst == bytes as isize && wanted(axis)) {
            (bytes, inside) = (bytes * axis.extent, inside + 1);
        }
        (bytes, inside)
    }

    pub fn elements(&self) -> usize {
        volume(self.axes)
    }
}

/// In a copy's loops, the destination is operand 0.
#[inline(always)]
pub fn axis_of(&Loop { extent, strides: [dst, src] }: &Loop<2>) -> Axis {
    Axis { extent, src, dst }
}
