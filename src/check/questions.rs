//! The questions of the bounds and the assertions, asked at run time.

use super::description::Described;
use super::function::OffsetFunction;
use super::overlap::{Overlap, overlap};
use crate::layout::IsLayout;
use crate::meta::{Array, Extent, Node, Sealed, Shape};
use crate::swizzle::{IsSwizzle, Swizzled};

/// Questions about a layout, swizzled or not, whose leaves may be run-time.
///
/// ```
/// use strida::prelude::*;
///
/// let pitch = 12;
/// let padded = layout!((8, 4):(1, pitch));
/// assert!(!padded.is_static() && padded.has_shape((8, 4)));
/// assert!(padded.is_injective() && !padded.is_contiguous());
/// assert!(padded.fits_in(44) && !padded.fits_in(43));
/// assert!(padded.is_vectorizable(4) && !padded.is_vectorizable(8));
/// assert!(padded.same_function(&layout!((2, 4, 4):(1, 2, 12))));
/// ```
pub trait LayoutChecks: Sealed {
    #[doc(hidden)]
    fn offset_function(&self) -> OffsetFunction;

    /// Whether no leaf is run-time, as [`StaticLayout`](crate::StaticLayout) asks.
    fn is_static(&self) -> bool;

    /// Whether the modes have the sizes of those of `shape`, as [`HasShape`](crate::HasShape) asks.
    fn has_shape(&self, shape: impl Shape) -> bool;

    /// Whether the offsets are `0..size`, each once, as [`Contiguous`](crate::Contiguous) asks.
    #[inline]
    fn is_contiguous(&self) -> bool {
        let function = self.offset_function();
        function.outside(function.size).is_none() && self.is_injective()
    }

    /// Whether no two coordinates share an offset. Where modes interleave, that takes a search,
    /// which gives up and says `false` after about a million steps.
    #[inline]
    fn is_injective(&self) -> bool {
        matches!(overlap(&self.offset_function()), Overlap::None)
    }

    /// Whether a buffer of `len` elements holds the layout.
    #[inline]
    fn fits_in(&self, len: usize) -> bool {
        self.offset_function().beyond_buffer(len).is_none()
    }

    /// Whether each group of `width` indices has consecutive offsets, from a multiple of `width`.
    #[inline]
    fn is_vectorizable(&self, width: usize) -> bool {
        let function = self.offset_function();
        width != 0 && function.size.is_multiple_of(width) && function.broken_vector(width).is_none()
    }

    /// Whether `other` has the same size, and the same offset for each index.
    #[inline]
    fn same_function(&self, other: &impl LayoutChecks) -> bool {
        let (ours, theirs) = (self.offset_function(), other.offset_function());
        ours.size == theirs.size && ours.difference(&theirs).is_none()
    }
}

#[inline]
fn with_leaves(mut function: OffsetFunction, layout: impl IsLayout) -> OffsetFunction {
    for leaf in layout.node().leaves().slice() {
        function.push(leaf.extent, leaf.stride);
    }
    function
}

#[diagnostic::do_not_recommend]
impl<L: IsLayout> LayoutChecks for L {
    #[inline]
    fn offset_function(&self) -> OffsetFunction {
        with_leaves(OffsetFunction::new(None, 0), *self)
    }

    #[inline]
    fn is_static(&self) -> bool {
        const { Self::DESCRIPTION.is_static() }
    }

    #[inline]
    fn has_shape(&self, shape: impl Shape) -> bool {
        let Ok(wanted) = crate::shape::measurable(shape) else { return false };
        let (ours, theirs) = (self.node().sizes().leaves(), wanted.sizes().leaves());
        ours.slice().iter().map(|leaf| leaf.extent).eq(theirs.slice().iter().map(|leaf| leaf.extent))
    }
}

#[diagnostic::do_not_recommend]
impl<W: IsSwizzle, L: IsLayout, B: Extent> LayoutChecks for Swizzled<W, L, B> {
    #[inline]
    fn offset_function(&self) -> OffsetFunction {
        with_leaves(OffsetFunction::new(Some(W::NUMBERS), self.base().get() as isize), self.plain())
    }

    #[inline]
    fn is_static(&self) -> bool {
        const { Self::DESCRIPTION.is_static() }
    }

    #[inline]
    fn has_shape(&self, shape: impl Shape) -> bool {
        self.plain().has_shape(shape)
    }
}
