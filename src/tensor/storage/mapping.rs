//! What can lay out a tensor: a layout, a swizzled one, a clipped tile or a `DynLayout`.

use crate::algebra::{RowsFirst, packed, with_strides};
use crate::check::Distinct;
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf, Kind};
use crate::layout::{IsLayout, Layout, NodeOf, Offsets};
use crate::meta::{
    Array, Bare, Extent, IfNode, IsLeaf, Leaves, Nat, NatOf, Node, Sealed, Shape, Size, Sizes, is_static,
};
use crate::swizzle::{IsSwizzle, Swizzled};
use core::fmt::Display;

/// A list of leaves that its user may rewrite.
pub trait Scratch {
    fn list_mut(&mut self) -> &mut [FlatLeaf];
}

impl<A: Array<FlatLeaf>> Scratch for A {
    #[inline(always)]
    fn list_mut(&mut self) -> &mut [FlatLeaf] {
        self.slice_mut()
    }
}

/// A list of leaves to be read, which may be borrowed.
pub trait Listed {
    fn list(&self) -> &[FlatLeaf];
}

impl<A: Array<FlatLeaf>> Listed for A {
    #[inline(always)]
    fn list(&self) -> &[FlatLeaf] {
        self.slice()
    }
}

impl Listed for &[FlatLeaf] {
    #[inline(always)]
    fn list(&self) -> &[FlatLeaf] {
        self
    }
}

/// Whatever can lay out a view. Every [`IsLayout`] can, and so can a [`Swizzled`] layout, a
/// [`Clipped`](crate::Clipped) tile and a `DynLayout`.
#[diagnostic::on_unimplemented(message = "cannot lay out a view with this value", label = "not a layout")]
pub trait ViewLayout: Clone + Sealed + Send + Sync {
    /// What [`layout`](crate::TensorBase::layout) returns.
    type Shown: Display;
    /// The layout of [`to_c_order`](crate::TensorBase::to_c_order).
    type COrder: ViewLayout;

    // A view is addressed in two steps: leaves give a *plain* offset, and `place` applies the swizzle,
    // if there is one, to get the offset in memory. `place` is injective.
    #[doc(hidden)]
    type Scratch: Scratch;
    #[doc(hidden)]
    type Walk: ExactSizeIterator<Item = isize> + Clone;
    /// A layout with the same `place`, which needs no drop.
    #[doc(hidden)]
    type Placing: ViewLayout + Copy;
    /// The size, if it is static, and else run-time.
    #[doc(hidden)]
    type Len: Extent;
    /// Whether `place` is the identity.
    #[doc(hidden)]
    const STRIDED: bool;
    /// Whether its type rules out a negative stride.
    #[doc(hidden)]
    const RUNS_FORWARDS: bool = false;
    /// Whether its type has just one leaf, as that of a row or a lane mostly does.
    #[doc(hidden)]
    const IS_LINE: bool = false;
    /// The size is no more than this: `usize::MAX`, unless it is static or that of a clipped static tile.
    #[doc(hidden)]
    const SIZE_BOUND: usize =
        if is_static::<Bare<Self::Len>>() { <NatOf<Self::Len> as Nat>::VALUE } else { usize::MAX };

    #[doc(hidden)]
    fn shown(&self) -> Self::Shown;
    #[doc(hidden)]
    fn scratch(&self) -> Self::Scratch;
    #[doc(hidden)]
    fn listed_leaves(&self) -> impl Listed;
    /// The same leaves without gaps, with the first or the last one fastest.
    #[doc(hidden)]
    fn compacted_leaves(&self, last_fastest: bool) -> impl ViewLayout;
    #[doc(hidden)]
    fn c_order(&self) -> Self::COrder;
    /// One leaf for each top-level mode, whose extent is that mode's size. Its stride means nothing.
    #[doc(hidden)]
    fn mode_sizes(&self) -> impl Listed;
    #[doc(hidden)]
    fn count(&self) -> usize;
    /// The plain offset of each index.
    #[doc(hidden)]
    fn walk(&self) -> Self::Walk;
    #[doc(hidden)]
    fn plain_offset(&self, index: usize) -> isize;
    #[doc(hidden)]
    fn place(&self, offset: isize) -> isize;
    #[doc(hidden)]
    fn placing(&self) -> Self::Placing;
    /// How long a buffer must be.
    #[doc(hidden)]
    fn needed(&self) -> Result<usize, Fault>;

    /// For a swizzled layout, the `(B, M, S)` of its swizzle, and the base that is added to an offset before it.
    #[doc(hidden)]
    #[inline(always)]
    fn swizzle_and_base(&self) -> Option<((u32, u32, i32), usize)> {
        None
    }

    /// Which element of a buffer is at offset 0.
    #[doc(hidden)]
    #[inline(always)]
    fn origin_index(&self) -> usize {
        if const { !Self::STRIDED || Self::RUNS_FORWARDS } || self.count() == 0 {
            return 0;
        }
        flat::lowest(flat::retain(self.scratch().list_mut(), |leaf| leaf.kind != Kind::Unsigned)).unsigned_abs()
    }
}

/// A [`ViewLayout`] whose rank is part of its type, and to which the algebra applies.
#[diagnostic::on_unimplemented(message = "cannot use a layout of run-time rank here", label = "not a typed layout")]
pub trait TypedLayout: ViewLayout + Copy + 'static {
    /// The layout itself, or the one under a swizzle.
    type Plain: IsLayout;
    /// The same kind of layout, around `M`.
    type With<M: IsLayout>: TypedLayout<Plain = M>;
    /// The same, for a part that starts at some offset.
    type Part<M: IsLayout>: TypedLayout<Plain = M> + Movable;

    #[doc(hidden)]
    fn unswizzled(&self) -> Self::Plain;
    #[doc(hidden)]
    fn with<M: IsLayout>(&self, plain: M) -> Self::With<M>;
    /// The part at the plain `offset`, and how far the origin must move for it.
    #[doc(hidden)]
    fn part<M: IsLayout>(&self, plain: M, offset: isize) -> (Self::Part<M>, isize);
}

/// The layout of a part of a view, which can be moved to another part of the same shape.
pub trait Movable: ViewLayout {
    /// The part that starts a plain `offset` further on, and how far the origin must move for it.
    #[inline(always)]
    fn moved(&self, offset: isize) -> (Self, isize) {
        (self.clone(), offset)
    }
}

impl<L: IsLayout> Movable for L {}

impl<W: IsSwizzle, L: IsLayout> Movable for Swizzled<W, L, usize> {
    #[inline(always)]
    fn moved(&self, offset: isize) -> (Self, isize) {
        self.part(self.plain(), offset)
    }
}

pub type PlainNode<L> = NodeOf<<L as TypedLayout>::Plain>;
pub type PlainShape<L> = <<L as TypedLayout>::Plain as IsLayout>::Shape;

/// The shape `S` under strides that are run-time and not negative: the layout of
/// [`map`](crate::TensorBase::map) and its like.
pub type Strided<S> = Layout<S, <<S as Shape>::Zip<usize> as Node>::Stride>;

/// The shape of `layout`, compact, with its leaves in the order of `key`.
#[inline]
pub fn compacted<L: IsLayout, K: Ord>(layout: &L, key: impl Fn(usize, FlatLeaf) -> K) -> Strided<L::Shape> {
    let node: <L::Shape as Shape>::Zip<usize> = packed(layout.node(), |k, leaf| Some(key(k, leaf)));
    with_strides(node)
}

/// One leaf for each mode of `A`, with the last one fastest. A bare integer stays bare.
pub type InCOrder<A> = RowsFirst<IfNode<IsLeaf<A>, A, Sizes<A>>>;

/// Implements the items of [`ViewLayout`] that depend only on the layout under any swizzle.
macro_rules! from_plain {
    ($Plain:ty) => {
        type COrder = $crate::layout::LayoutOf<$crate::tensor::storage::mapping::InCOrder<NodeOf<$Plain>>>;
        type Scratch = Leaves<NodeOf<$Plain>>;
        type Walk = Offsets<$Plain>;
        type Placing = Self;
        type Len = Size<NodeOf<$Plain>>;
        const RUNS_FORWARDS: bool = <NodeOf<$Plain> as Node>::OUTLINE.runs_forwards();
        const IS_LINE: bool = <$crate::meta::Count<NodeOf<$Plain>> as $crate::meta::Nat>::VALUE == 1;

        #[inline(always)]
        fn scratch(&self) -> Self::Scratch {
            self.unswizzled().node().leaves()
        }

        #[inline(always)]
        fn listed_leaves(&self) -> impl $crate::tensor::storage::mapping::Listed {
            self.scratch()
        }

        #[inline(always)]
        fn compacted_leaves(&self, last_fastest: bool) -> impl ViewLayout {
            $crate::tensor::storage::mapping::compacted(&self.unswizzled(), |k, _| if last_fastest { !k } else { k })
        }

        #[inline(always)]
        fn c_order(&self) -> Self::COrder {
            let sizes = self.unswizzled().node().sizes();
            $crate::layout::layout_of::<$crate::tensor::storage::mapping::InCOrder<NodeOf<$Plain>>>(
                $crate::algebra::packed(sizes, |k, _| Some(!k)),
            )
        }

        #[inline(always)]
        fn mode_sizes(&self) -> impl $crate::tensor::storage::mapping::Listed {
            self.unswizzled().node().sizes().leaves()
        }

        #[inline(always)]
        fn count(&self) -> usize {
            self.unswizzled().size()
        }

        #[inline(always)]
        fn walk(&self) -> Self::Walk {
            self.unswizzled().offsets()
        }

        #[inline(always)]
        fn placing(&self) -> Self {
            *self
        }

        #[inline(always)]
        fn plain_offset(&self, index: usize) -> isize {
            self.unswizzled().node().at(index)
        }
    };
}
pub(crate) use from_plain;

#[diagnostic::do_not_recommend]
impl<L: IsLayout> ViewLayout for L {
    type Shown = L;
    const STRIDED: bool = true;
    from_plain!(L);

    #[inline(always)]
    fn shown(&self) -> L {
        *self
    }

    #[inline(always)]
    fn place(&self, offset: isize) -> isize {
        offset
    }

    #[inline(always)]
    fn needed(&self) -> Result<usize, Fault> {
        Ok(self.cosize())
    }
}

#[diagnostic::do_not_recommend]
impl<L: IsLayout> TypedLayout for L {
    type Plain = L;
    type With<M: IsLayout> = M;
    type Part<M: IsLayout> = M;

    #[inline(always)]
    fn unswizzled(&self) -> L {
        *self
    }

    #[inline(always)]
    fn with<M: IsLayout>(&self, plain: M) -> M {
        plain
    }

    #[inline(always)]
    fn part<M: IsLayout>(&self, plain: M, offset: isize) -> (M, isize) {
        (plain, offset)
    }
}

#[diagnostic::do_not_recommend]
impl<W: IsSwizzle, L: IsLayout, B: Extent> ViewLayout for Swizzled<W, L, B> {
    type Shown = Self;
    const STRIDED: bool = false;
    from_plain!(L);

    #[inline(always)]
    fn shown(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn place(&self, offset: isize) -> isize {
        Swizzled::place(*self, offset)
    }

    #[inline(always)]
    fn needed(&self) -> Result<usize, Fault> {
        Swizzled::needed(*self)
    }

    #[inline(always)]
    fn swizzle_and_base(&self) -> Option<((u32, u32, i32), usize)> {
        Some((W::NUMBERS, self.base().get()))
    }
}

#[diagnostic::do_not_recommend]
impl<W: IsSwizzle, L: IsLayout, B: Extent> TypedLayout for Swizzled<W, L, B> {
    type Plain = L;
    type With<M: IsLayout> = Swizzled<W, M, B>;
    type Part<M: IsLayout> = Swizzled<W, M, usize>;

    #[inline(always)]
    fn unswizzled(&self) -> L {
        self.plain()
    }

    #[inline(always)]
    fn with<M: IsLayout>(&self, plain: M) -> Self::With<M> {
        Swizzled::new(self.base(), plain)
    }

    #[inline(always)]
    fn part<M: IsLayout>(&self, plain: M, offset: isize) -> (Self::Part<M>, isize) {
        (Swizzled::new(self.base().get().wrapping_add_signed(offset), plain), 0)
    }
}

/// A layout that a mutable view or an owner may have: its static parts do not prove that two
/// coordinates share an offset. The constructor decides the rest.
#[diagnostic::on_unimplemented(
    message = "cannot view mutably: this is not a layout, or generic code needs the bound `Writable`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::Writable`, so that each caller is checked"
)]
pub trait Writable: ViewLayout {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<L: TypedLayout> Writable for L where L::Plain: Distinct {}

/// Checks that a buffer of `len` elements has one for each offset of `layout`.
#[inline]
pub fn check_fits(layout: &impl ViewLayout, len: usize) -> Result<(), Fault> {
    let needed = layout.needed()?;
    require(needed <= len, Cause::ShortBuffer.of(needed, len))
}

/// Checks that no two coordinates share an offset, as a tensor that can be written needs.
#[inline]
pub fn check_writable(layout: &impl ViewLayout) -> Result<(), Fault> {
    flat::check_injective(layout.scratch().list_mut())
}
