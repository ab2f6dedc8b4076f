//! The two sides of a copy: its pointers, and its loops.

/// One loop of a copy. The strides count bytes.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub extent: usize,
    pub src: isize,
    pub dst: isize,
}

impl Axis {
    /// The loop that runs once.
    pub const ONCE: Self = Self { extent: 1, src: 0, dst: 0 };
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

    /// The axis's stride on this side.
    pub fn stride(self, axis: &Axis) -> isize {
        self.first((axis.src, axis.dst)).0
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

    /// The place `steps` further along `axis`.
    #[cfg_attr(optimised, inline(always))]
    pub fn along(self, axis: &Axis, steps: usize) -> Self {
        self.offset(axis.dst * steps as isize, axis.src * steps as isize)
    }
}

/// Makes `axis` visit the same pairs of elements from its other end.
pub fn reverse(axis: &mut Axis, at: &mut Pointers) {
    *at = at.along(axis, axis.extent - 1);
    axis.src = -axis.src;
    axis.dst = -axis.dst;
}

/// The number of coordinates.
pub fn volume(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.extent).product()
}

/// Calls `visit` at every coordinate, with the first axis fastest.
pub fn walk(at: Pointers, axes: &[Axis], visit: &mut dyn FnMut(Pointers)) {
    match axes {
        [] => visit(at),
        [axis] => (0..axis.extent).for_each(|i| visit(at.along(axis, i))),
        [inner @ .., axis] => (0..axis.extent).for_each(|i| walk(at.along(axis, i), inner, visit)),
    }
}
