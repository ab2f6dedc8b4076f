//! The two sides of a copy: its pointers, and its loops.

use super::hints::opaque_number;

/// One loop of a copy. The strides count bytes.
#[derive(Clone, Copy, Debug)]
pub struct Dim {
    pub extent: usize,
    pub src: isize,
    pub dst: isize,
}

impl Dim {
    /// The loop that runs once.
    pub const ONCE: Self = Self { extent: 1, src: 0, dst: 0 };

    /// A copy that loads each number alone. A wider load of numbers that were just stored would wait for those stores.
    #[inline(always)]
    pub fn word_by_word(&self) -> Self {
        Self { extent: self.extent, src: opaque_number(self.src), dst: opaque_number(self.dst) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Src,
    Dst,
}

impl Side {
    pub fn other(self) -> Self {
        self.first((Self::Src, Self::Dst)).1
    }

    /// The loop's stride on this side.
    pub fn stride(self, dim: &Dim) -> isize {
        self.first((dim.src, dim.dst)).0
    }

    /// Reorders a `(src, dst)` pair to put this side first, or restores that order.
    #[cfg_attr(optimised, inline(always))]
    pub fn first<T>(self, (src, dst): (T, T)) -> (T, T) {
        match self {
            Self::Src => (src, dst),
            Self::Dst => (dst, src),
        }
    }
}

/// One element's place on both sides of a copy.
#[derive(Clone, Copy, Debug)]
pub struct Pointers {
    pub dst: *mut u8,
    pub src: *const u8,
}

impl Pointers {
    #[cfg_attr(optimised, inline(always))]
    pub fn offset(self, dst: isize, src: isize) -> Self {
        Self { dst: self.dst.wrapping_offset(dst), src: self.src.wrapping_offset(src) }
    }

    /// The place `steps` further along `dim`.
    #[cfg_attr(optimised, inline(always))]
    pub fn along(self, dim: &Dim, steps: usize) -> Self {
        self.offset(dim.dst * steps as isize, dim.src * steps as isize)
    }
}

/// Makes `dim` visit the same pairs of elements from its other end.
pub fn reverse(dim: &mut Dim, at: &mut Pointers) {
    *at = at.along(dim, dim.extent - 1);
    dim.src = -dim.src;
    dim.dst = -dim.dst;
}

/// The number of coordinates.
pub fn volume(dims: &[Dim]) -> usize {
    dims.iter().map(|dim| dim.extent).product()
}

/// Calls `visit` at every coordinate, with the first loop fastest.
pub fn walk(at: Pointers, dims: &[Dim], visit: &mut dyn FnMut(Pointers)) {
    match dims {
        [] => visit(at),
        [dim] => (0..dim.extent).for_each(|i| visit(at.along(dim, i))),
        [inner @ .., dim] => (0..dim.extent).for_each(|i| walk(at.along(dim, i), inner, visit)),
    }
}
