//! A copy in its simplest form, from which a strategy is chosen.

use arrayvec::ArrayVec;

use crate::kernel::simd::dim::{Dim, Pointers, Side, volume};
use crate::walk::{Loop, MOST_LOOPS};

/// Room for the loops of a [`Job`].
pub type Dims = ArrayVec<Dim, MOST_LOOPS>;

/// A copy of at least one byte.
pub struct Job<'a> {
    /// The element at coordinate zero.
    pub at: Pointers,
    /// Bytes in an element.
    pub size: usize,
    /// Every extent is at least 2. They start out sorted by their `dst` strides, which are positive.
    pub dims: &'a mut [Dim],
}

impl<'a> Job<'a> {
    /// Takes loops that are in the destination's order. If the first is contiguous on both sides,
    /// it becomes one wider element.
    pub fn new(at: Pointers, size: usize, loops: &[Loop<2>], room: &'a mut Dims) -> Self {
        let (size, loops) = match loops {
            [run, rest @ ..] if run.strides == [size as isize; 2] => (size * run.extent, rest),
            _ => (size, loops),
        };
        loops.iter().for_each(|each| room.push(dim_of(each)));
        Self { at, size, dims: room }
    }

    /// The record at the start of the destination: its bytes, and how many leading loops cover them
    /// with no gap.
    pub fn record(&self) -> (usize, usize) {
        let (mut bytes, mut inside) = (self.size, 0);
        while let Some(dim) = self.dims.get(inside).filter(|dim| dim.dst == bytes as isize) {
            (bytes, inside) = (bytes * dim.extent, inside + 1);
        }
        (bytes, inside)
    }

    /// Fills `room` with the loops, for a strategy that takes them apart. Returning them would copy all the room.
    #[inline(always)]
    pub fn list_in<'b>(&self, room: &'b mut Dims) -> &'b mut Dims {
        room.clear();
        room.extend(self.dims.iter().copied());
        room
    }

    pub fn elements(&self) -> usize {
        volume(self.dims)
    }
}

/// In a copy's loops, the destination is operand 0. The numbers move [one by one](Dim::word_by_word).
#[inline(always)]
pub fn dim_of(&Loop { extent, strides: [dst, src] }: &Loop<2>) -> Dim {
    Dim { extent, src, dst }.word_by_word()
}

/// Extends a table of offsets to each further step of a loop outside them.
#[inline(always)]
pub fn repeat_offsets<const ROOM: usize>(offsets: &mut ArrayVec<isize, ROOM>, extent: usize, stride: isize) {
    (0..offsets.len() * (extent - 1)).for_each(|earlier| offsets.push(offsets[earlier] + stride));
}

/// The loop with a buffer in the place of one side.
#[inline]
pub fn buffered(dim: Dim, side: Side, stride: usize) -> Dim {
    let (src, dst) = side.first((stride as isize, side.other().stride(&dim)));
    Dim { src, dst, ..dim }
}

/// Removes the first loop with the least `rank`. Where there is none, it gives a loop of one step.
#[inline]
pub fn take_least<R: Ord>(dims: &mut Dims, rank: impl Fn(&Dim) -> R) -> Dim {
    (0..dims.len()).min_by_key(|&place| rank(&dims[place])).map_or(Dim::ONCE, |place| dims.remove(place))
}

/// The steps in each of the fewest equal parts, of at most `most` steps, that cover a loop. The last may overlap another.
pub fn equal_part(extent: usize, most: usize) -> usize {
    extent.div_ceil(extent.div_ceil(most))
}
