//! A thread's registers: a tensor like its share, and that tensor as a copy sees it.

use crate::algebra::{ColMajorOf, TiledDivide, col_major};
use crate::error::{Error, or_panic};
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf, layout_of};
use crate::meta::{Array, HCons, Head, INTERNAL, Internal, Modes, Node, Shape, Sizes, Stride, Tail, pair};
use crate::tensor::api::{Tensor, ViewMut};
use crate::tensor::layouts::Storable;
use crate::tensor::{Borrowed, PlainShape, Storage, StorageMut, TensorBase, TypedLayout};
use crate::thread::{Repeats, ThreadValue};

/// The bound of [`retile`](TensorBase::retile).
pub trait Retile<Operand>: IsLayout {
    /// The same offsets, grouped by tiles of the operand.
    type Output: IsLayout;

    /// No other crate can name the last argument, which seals the trait.
    #[doc(hidden)]
    fn retiled(self, _: Internal) -> Result<Self::Output, Error>;
}

/// How many instructions a thread issues along each mode of a tile of `L`.
type RoundCounts<L> = <Sizes<Repeats<L>> as Node>::Shape;

impl<S: Shape, D: Stride, Tile, L: IsLayout, Divided: IsLayout> Retile<ThreadValue<Tile, L>> for Layout<S, D>
where
    LayoutOf<Tail<NodeOf<Self>>>: TiledDivide<RoundCounts<L>, Output = Divided>,
{
    type Output = LayoutOf<HCons<HCons<Head<NodeOf<Self>>, Modes<Head<NodeOf<Divided>>>>, Tail<NodeOf<Divided>>>>;

    #[inline(always)]
    fn retiled(self, _: Internal) -> Result<Self::Output, Error> {
        let node = self.shape().zip(self.stride());
        let divided = TiledDivide::try_tiled_divide(layout_of(node.tail()), RoundCounts::<L>::default())?;
        Ok(Layout::from_leaves(pair(node.head(), divided.node()).leaves().slice()))
    }
}

impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// A [`Tensor`] of default `T`s with this static shape, in index order: the registers for a
    /// [`share`](Self::share), with the values of one instruction side by side.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let c = View::new(&[0_u16; 256], row_major(shape!(16, 16)))?;
    /// let sums = c.share(MMA_M16N8K16.c, 0).fragment_like::<f32>();
    /// assert_eq!(sums.layout(), layout!(((2, 2), 1, 2):((1, 2), 0, 4)));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "make_fragment_like", alias = "partition_fragment_A", alias = "make_fragment_C")]
    #[inline(always)]
    pub fn fragment_like<T: Default>(&self) -> Tensor<T, ColMajorOf<PlainShape<L>>>
    where
        ColMajorOf<PlainShape<L>>: Storable,
    {
        Tensor::<T, ColMajorOf<PlainShape<L>>>::new(col_major(self.layout_shape()))
    }

    #[inline(always)]
    fn layout_shape(&self) -> PlainShape<L> {
        self.raw().layout.unswizzled().shape()
    }

    /// A fragment for a [`share`](Self::share) by an MMA's `operand`, grouped as a share by a
    /// [copy of that operand](super::CopyAtom::tiled) is: the first mode has all of a thread's values
    /// in one tile of the operand, and the others pick the tile.
    ///
    /// # Panics
    ///
    /// If the fragment is not made of whole tiles.
    #[doc(alias = "retile_S")]
    #[inline(always)]
    #[track_caller]
    pub fn retile<Operand, O: IsLayout>(&self, _operand: Operand) -> TensorBase<Borrowed<S::Shared<'_>>, L::Part<O>>
    where
        L::Plain: Retile<Operand, Output = O>,
    {
        let raw = self.raw();
        // SAFETY: an exact divide has only elements of `self`, which may be borrowed as `S::Shared`.
        unsafe { raw.part(or_panic(raw.layout.unswizzled().retiled(INTERNAL)), 0).view() }
    }

    /// [`retile`](Self::retile), for writing.
    #[doc(alias = "retile_D")]
    #[inline(always)]
    #[track_caller]
    pub fn retile_mut<Operand, O: IsLayout>(&mut self, _operand: Operand) -> ViewMut<'_, S::Elem, L::Part<O>>
    where
        S: StorageMut,
        L::Plain: Retile<Operand, Output = O>,
    {
        let raw = self.raw_mut();
        // SAFETY: an exact divide by a shape has each of the view's offsets once, and `self` stays borrowed.
        unsafe { raw.part(or_panic(raw.layout.unswizzled().retiled(INTERNAL)), 0).view() }
    }
}
