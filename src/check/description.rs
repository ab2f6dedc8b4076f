//! The type of a layout, as a value that a `const fn` can read.

use super::function::OffsetFunction;
use crate::flat::Kind;
use crate::layout::{IsLayout, NodeOf};
use crate::meta::{Extent, Node, Outline, Sealed};
use crate::swizzle::{IsSwizzle, Swizzled};
use typenum::Bit;

/// The nesting, the static numbers and the swizzle that a layout's type has.
#[derive(Clone, Copy)]
pub struct Description {
    pub(crate) tree: &'static Outline,
    pub(crate) swizzle: Option<(u32, u32, i32)>,
    /// Whether it is a slice of a swizzled layout, and so starts at a run-time offset.
    pub(super) sliced: bool,
}

/// A typed layout, swizzled or not.
#[diagnostic::on_unimplemented(message = "cannot check this value: it is not a layout", label = "not a layout")]
pub trait Described: Sealed {
    #[doc(hidden)]
    const DESCRIPTION: Description;
}

#[diagnostic::do_not_recommend]
impl<L: IsLayout> Described for L {
    const DESCRIPTION: Description = Description::of::<L>();
}

#[diagnostic::do_not_recommend]
impl<W: IsSwizzle, L: IsLayout, B: Extent> Described for Swizzled<W, L, B> {
    const DESCRIPTION: Description =
        Description { swizzle: Some(W::NUMBERS), sliced: !B::Known::BOOL, ..Description::of::<L>() };
}

/// Describes what a closure returns. It is never called, so it may use the whole algebra.
#[inline]
pub const fn describe<L: Described>(_: fn() -> L) -> Description {
    L::DESCRIPTION
}

impl Description {
    #[inline]
    pub(crate) const fn of<L: IsLayout>() -> Self {
        Self { tree: <NodeOf<L> as Node>::OUTLINE, swizzle: None, sliced: false }
    }

    #[inline]
    pub(super) const fn is_static(self) -> bool {
        !self.sliced && self.tree.is_static()
    }

    /// The offsets of a static layout.
    #[inline]
    pub(super) const fn function(self) -> OffsetFunction {
        let mut function = OffsetFunction::new(self.swizzle, 0);
        self.tree.push_leaves(&mut function);
        function
    }

    #[inline]
    pub(super) const fn same_type(self, other: Self) -> bool {
        let same_swizzle = match (self.swizzle, other.swizzle) {
            (Some(a), Some(b)) => a.0 == b.0 && a.1 == b.1 && a.2 == b.2,
            (a, b) => a.is_none() && b.is_none(),
        };
        same_swizzle && self.sliced == other.sliced && self.tree.same_type(other.tree)
    }
}

impl Outline {
    #[inline]
    pub(crate) const fn size(&self) -> usize {
        match self {
            Self::Leaf(leaf) => leaf.extent,
            Self::List(head, tail) => head.size() * tail.size(),
            Self::End => 1,
        }
    }

    /// The first mode and the list of the others. A leaf is its own only mode.
    #[inline]
    pub(crate) const fn split(&self) -> Option<(&Self, &Self)> {
        match self {
            Self::Leaf(_) => Some((self, &Self::End)),
            Self::List(head, tail) => Some((head, tail)),
            Self::End => None,
        }
    }

    /// The offset of an index, where every leaf is static. Past the end, the last leaf continues.
    #[inline]
    pub(crate) const fn at(&self, index: usize) -> isize {
        match self {
            Self::Leaf(leaf) => index as isize * leaf.stride,
            Self::List(head, Self::End) => head.at(index),
            Self::List(head, tail) => head.at(index % head.size()) + tail.at(index / head.size()),
            Self::End => 0,
        }
    }

    /// Whether the type rules out a negative stride.
    #[inline]
    pub(crate) const fn runs_forwards(&self) -> bool {
        match self {
            Self::Leaf(leaf) => !matches!(leaf.kind, Kind::Signed) && leaf.stride >= 0,
            Self::List(head, tail) => head.runs_forwards() && tail.runs_forwards(),
            Self::End => true,
        }
    }

    #[inline]
    pub(crate) const fn is_static(&self) -> bool {
        match self {
            Self::Leaf(leaf) => leaf.static_extent && leaf.static_stride(),
            Self::List(head, tail) => head.is_static() && tail.is_static(),
            Self::End => true,
        }
    }

    #[inline]
    const fn push_leaves(&self, function: &mut OffsetFunction) {
        match self {
            Self::Leaf(leaf) => function.push(leaf.extent, leaf.stride),
            Self::List(head, tail) => {
                head.push_leaves(function);
                tail.push_leaves(function);
            }
            Self::End => {}
        }
    }

    #[inline]
    const fn same_type(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Leaf(a), Self::Leaf(b)) => {
                let same_stride = match (a.kind, b.kind) {
                    (Kind::Static, Kind::Static) => a.stride == b.stride,
                    (a, b) => a as u8 == b as u8,
                };
                same_stride && a.static_extent == b.static_extent && a.extent == b.extent
            }
            (Self::List(a, a_tail), Self::List(b, b_tail)) => a.same_type(b) && a_tail.same_type(b_tail),
            (Self::End, Self::End) => true,
            _ => false,
        }
    }
}
