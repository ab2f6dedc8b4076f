//! A layout as a function from indices to offsets, and the searches for counterexamples on it.
//!
//! Each search looks at a few indices of a plain layout, however large. Only a swizzle makes it
//! visit them all.

use crate::swizzle;

/// A leaf whose extent is above 1.
#[derive(Clone, Copy)]
pub struct MovingLeaf {
    pub extent: usize,
    pub stride: isize,
    /// The index at which it takes its first step: the product of the extents before it.
    pub position: usize,
}

/// A layout has fewer moving leaves than this, since each at least doubles the size, which fits `isize`.
pub const MOST_MOVING: usize = isize::BITS as usize;

/// A layout's function from index to offset, in a form that a `const fn` can evaluate.
pub struct OffsetFunction {
    pub(super) moving: [MovingLeaf; MOST_MOVING],
    pub(super) count: usize,
    pub(super) size: usize,
    swizzle: Option<(u32, u32, i32)>,
    /// What is added to an offset before the swizzle.
    base: isize,
}

impl OffsetFunction {
    /// The function of a layout with no leaves yet.
    #[inline]
    pub(crate) const fn new(swizzle: Option<(u32, u32, i32)>, base: isize) -> Self {
        Self {
            moving: [MovingLeaf { extent: 1, stride: 0, position: 1 }; MOST_MOVING],
            count: 0,
            size: 1,
            swizzle,
            base,
        }
    }

    #[inline]
    pub(crate) const fn push(&mut self, extent: usize, stride: isize) {
        if extent > 1 {
            self.moving[self.count] = MovingLeaf { extent, stride, position: self.size };
            self.count += 1;
        }
        self.size *= extent;
        if self.size == 0 {
            self.count = 0;
        }
    }

    /// The offset of an index that is in range.
    #[inline]
    pub(super) const fn offset(&self, index: usize) -> isize {
        let offset = self.plain_offset(index);
        match self.swizzle {
            Some(numbers) => swizzle::apply(numbers, offset as usize) as isize,
            None => offset,
        }
    }

    #[inline]
    const fn plain_offset(&self, index: usize) -> isize {
        let (mut offset, mut k) = (self.base, 0);
        while k < self.count {
            let leaf = &self.moving[k];
            offset += (index / leaf.position % leaf.extent) as isize * leaf.stride;
            k += 1;
        }
        offset
    }

    /// The next index that a search must look at: where the next leaf takes its first step, or under a swizzle,
    /// simply `index + 1`.
    #[inline]
    const fn next_turn(&self, index: usize) -> usize {
        if self.swizzle.is_some() {
            return index + 1;
        }
        let mut k = 0;
        while k < self.count && self.moving[k].position <= index {
            k += 1;
        }
        if k < self.count { self.moving[k].position } else { self.size }
    }

    /// The first index at which two functions of the same size differ.
    #[inline]
    pub(super) const fn difference(&self, other: &Self) -> Option<usize> {
        let mut index = 0;
        while index < self.size {
            if self.offset(index) != other.offset(index) {
                return Some(index);
            }
            let (ours, theirs) = (self.next_turn(index), other.next_turn(index));
            index = if ours < theirs { ours } else { theirs };
        }
        None
    }

    /// The first index that starts a vector of `width` off its alignment, or that is inside one
    /// and does not follow the index before it in memory.
    #[inline]
    pub(super) const fn broken_vector(&self, width: usize) -> Option<usize> {
        let mut index = 0;
        while index < self.size {
            let sound = match index % width {
                0 => self.offset(index).unsigned_abs().is_multiple_of(width),
                _ => self.offset(index).wrapping_sub(1) == self.offset(index - 1),
            };
            if !sound {
                return Some(index);
            }
            index = self.next_turn(index);
        }
        None
    }

    /// The index of the lowest plain offset, and that of the highest.
    #[inline]
    const fn extremes(&self) -> (usize, usize) {
        let (mut lowest, mut k) = (0, 0);
        while k < self.count {
            let leaf = &self.moving[k];
            if leaf.stride < 0 {
                lowest += (leaf.extent - 1) * leaf.position;
            }
            k += 1;
        }
        (lowest, self.size - 1 - lowest)
    }

    /// The lowest plain offset, or 0 if there is none.
    #[inline]
    pub(super) const fn lowest(&self) -> isize {
        if self.size == 0 { 0 } else { self.plain_offset(self.extremes().0) }
    }

    /// How long a buffer must be, as `Layout::cosize` and `Swizzled::cosize` count. There is no
    /// answer for a swizzle of negative offsets.
    #[inline]
    pub(super) const fn cosize(&self) -> Option<usize> {
        if self.size == 0 {
            return Some(0);
        }
        let (low, high) = (self.lowest(), self.plain_offset(self.extremes().1));
        let Some(numbers) = self.swizzle else { return Some(high.abs_diff(low) + 1) };
        if low < 0 {
            return None;
        }
        // An offset stays inside its aligned block, so only a partial last block needs a search.
        let (mut end, mut index) = (high as usize + 1, 0);
        while index < self.size && !end.is_multiple_of(swizzle::block(numbers)) {
            if self.offset(index) as usize >= end {
                end = self.offset(index) as usize + 1;
            }
            index += 1;
        }
        Some(end)
    }

    /// An index whose offset is not in `0..end`.
    #[inline]
    pub(super) const fn outside(&self, end: usize) -> Option<usize> {
        if self.size == 0 {
            return None;
        }
        let (lowest, highest) = self.extremes();
        let Some(numbers) = self.swizzle else {
            return match (self.offset(lowest) < 0, self.offset(highest) as usize >= end) {
                (true, _) => Some(lowest),
                (_, true) => Some(highest),
                _ => None,
            };
        };
        let block = swizzle::block(numbers);
        if self.plain_offset(lowest) >= 0 && (self.plain_offset(highest) as usize) < end - end % block {
            return None;
        }
        let mut index = 0;
        while index < self.size {
            if self.offset(index) < 0 || self.offset(index) as usize >= end {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// An index that a view would put outside a buffer of `len` elements, and where.
    #[inline]
    pub(super) const fn beyond_buffer(&self, len: usize) -> Option<(usize, isize)> {
        if self.size == 0 {
            return None;
        }
        let (lowest, highest) = self.extremes();
        let (low, high) = (self.plain_offset(lowest), self.plain_offset(highest));
        if self.swizzle.is_none() {
            return if (high - low) as usize >= len { Some((highest, high - low)) } else { None };
        }
        // As in `Swizzled::cosize`, the buffer holds each offset both before and after the swizzle.
        match self.outside(len) {
            Some(index) => Some((index, self.offset(index))),
            None if low < 0 => Some((lowest, low)),
            None if high as usize >= len => Some((highest, high)),
            None => None,
        }
    }
}
