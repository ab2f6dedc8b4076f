//! A tile that a ragged edge may have cut short.

use crate::error::Fault;
use crate::layout::{HasNode, IsLayout, LayoutOf, NodeOf, Offsets};
use crate::meta::{Extent, Fine, Int, Leaf, Leaves, Map, Mapped, Node, Sealed, Shape, Size};
use crate::tensor::TensorBase;
use crate::tensor::storage::Borrowed;
use crate::tensor::storage::mapping::{TypedLayout, ViewLayout, from_plain};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::{View, ViewMut};

pub struct RunTimeExtents;

impl Map for RunTimeExtents {
    type Out<S: Extent, D: Int> = Leaf<usize, D>;
    type Status<S: Extent, D: Int> = Fine;
}

/// The layout `L`, with run-time extents.
pub type Loosened<L> = LayoutOf<Mapped<NodeOf<L>, RunTimeExtents>>;

/// The layout of a tile that may be cut short: the full tile `L`, with run-time extents.
///
/// A view of it works like any other, and also has [`full`](TensorBase::full) and
/// [`start`](TensorBase::start), which is a coordinate of type `C`.
#[derive(Clone, Copy)]
pub struct Clipped<L: TypedLayout, C> {
    pub(super) inside: Inside<L>,
    /// The layout of the full tile, unless the edge has cut this one short.
    pub(super) full: Option<L>,
    pub(super) start: C,
}

type Inside<L> = <L as TypedLayout>::With<Loosened<<L as TypedLayout>::Plain>>;

impl<L: TypedLayout, C: Shape> Sealed for Clipped<L, C> {}

#[diagnostic::do_not_recommend]
impl<L: TypedLayout, C: Shape> ViewLayout for Clipped<L, C> {
    type Shown = <Inside<L> as ViewLayout>::Shown;
    const STRIDED: bool = L::STRIDED;
    const SIZE_BOUND: usize = L::SIZE_BOUND;
    from_plain!(Loosened<L::Plain>);

    #[inline(always)]
    fn shown(&self) -> Self::Shown {
        self.inside.shown()
    }

    #[inline(always)]
    fn place(&self, offset: isize) -> isize {
        self.inside.place(offset)
    }

    #[inline(always)]
    fn needed(&self) -> Result<usize, Fault> {
        self.inside.needed()
    }

    #[inline(always)]
    fn swizzle_and_base(&self) -> Option<((u32, u32, i32), usize)> {
        self.inside.swizzle_and_base()
    }
}

#[diagnostic::do_not_recommend]
impl<L: TypedLayout, C: Shape> TypedLayout for Clipped<L, C> {
    type Plain = Loosened<L::Plain>;
    type With<M: IsLayout> = <Inside<L> as TypedLayout>::With<M>;
    type Part<M: IsLayout> = <Inside<L> as TypedLayout>::Part<M>;

    #[inline(always)]
    fn unswizzled(&self) -> Self::Plain {
        self.inside.unswizzled()
    }

    #[inline(always)]
    fn with<M: IsLayout>(&self, plain: M) -> Self::With<M> {
        self.inside.with(plain)
    }

    #[inline(always)]
    fn part<M: IsLayout>(&self, plain: M, offset: isize) -> (Self::Part<M>, isize) {
        self.inside.part(plain, offset)
    }
}

impl<'a, T, L: TypedLayout, C> View<'a, T, Clipped<L, C>> {
    /// The tile with the tiler's own shape, unless it was cut short.
    #[inline(always)]
    pub fn full(&self) -> Option<View<'a, T, L>> {
        Some(TensorBase { storage: self.storage, layout: self.layout.full? })
    }
}

impl<T, L: TypedLayout, C: Shape> ViewMut<'_, T, Clipped<L, C>> {
    /// The tile with the tiler's own shape, unless it was cut short.
    #[inline(always)]
    pub fn full(&mut self) -> Option<ViewMut<'_, T, L>> {
        let layout = self.layout.full?;
        // SAFETY: the tile was not cut short, so `layout` has its offsets, and `self` stays borrowed exclusively.
        Some(unsafe { Raw { origin: self.as_mut_ptr(), layout }.view() })
    }
}

impl<R, L: TypedLayout, C> TensorBase<Borrowed<R>, Clipped<L, C>> {
    /// Where the tile's first element is in the view that was tiled: an index for each mode.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let image = View::new(&[0; 35], row_major((5, 7)))?;
    /// assert!(image.tiles(shape!(4, 4)).map(|tile| tile.start()).eq([(0, 0), (4, 0), (0, 4), (4, 4)]));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn start(&self) -> C
    where
        C: Copy,
    {
        self.layout.start
    }

    /// The same view under an ordinary layout, for a function that takes any [`IsLayout`].
    #[inline(always)]
    pub fn clipped(self) -> TensorBase<Borrowed<R>, Inside<L>> {
        TensorBase { storage: self.storage, layout: self.layout.inside }
    }
}

impl<L: TypedLayout, C: Shape> core::fmt::Debug for Clipped<L, C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        core::fmt::Display::fmt(&self.shown(), f)
    }
}
