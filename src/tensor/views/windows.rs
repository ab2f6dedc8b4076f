//! Sliding windows, which make two modes of one, and the diagonal, which makes one of two.

use super::axis::{Axis, AxisNumber, HasAxis, Replaced};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, Layout, LayoutOf};
use crate::meta::{
    Abs, And, Array, First, Head, IfInt, Leaf, Min, NeverNegative, Node, Plus, Push, Scale, Second, Size, Step, Tail,
    Unit, count, pair,
};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainNode, TypedLayout};
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference, Storage};

/// A leaf that takes a run-time number of steps along mode `I`.
type Stepping<L, const I: usize> = Leaf<usize, Scale<Step<Axis<L, I>>, usize>>;

/// The layout after [`windows`](TensorBase::windows).
pub type Windows<L, const I: usize> =
    <L as TypedLayout>::With<LayoutOf<Push<Replaced<PlainNode<L>, AxisNumber<L, I>, Stepping<L, I>>, Stepping<L, I>>>>;

impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// A shared view of the windows of `size` coordinates that fit in mode `I`. That mode then
    /// counts the windows, which start `step` apart, and a new last mode runs through one of them,
    /// `dilation` coordinates at a time.
    ///
    /// # Panics
    ///
    /// If an argument is 0.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let signal = View::new(&[1, 2, 3, 4, 5, 6], layout!(6:1))?;
    /// assert_eq!(signal.windows::<0>(3, 2, 1), matrix(&[[1, 2, 3], [3, 4, 5]]));
    /// assert_eq!(signal.windows::<0>(2, 1, 4), matrix(&[[1, 5], [2, 6]]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "unfold", alias = "sliding_window_view", alias = "im2col")]
    #[inline]
    #[track_caller]
    pub fn windows<const I: usize>(
        &self,
        size: usize,
        step: usize,
        dilation: usize,
    ) -> TensorBase<Borrowed<S::Shared<'_>>, Windows<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        or_panic(self.try_windows::<I>(size, step, dilation))
    }

    /// [`windows`](Self::windows), with an error in place of a panic.
    #[inline]
    pub fn try_windows<const I: usize>(
        &self,
        size: usize,
        step: usize,
        dilation: usize,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, Windows<L, I>>, Error>
    where
        L::Plain: HasAxis<I>,
    {
        let slide = || {
            require(size != 0 && step != 0 && dilation != 0, Cause::ZeroExtent.fault())?;
            let mut leaves = pair(self.layout.unswizzled().node(), Unit::blank()).leaves();
            let (leaves, place) = (leaves.slice_mut(), count::<First<PlainNode<L>, AxisNumber<L, I>>>());
            let FlatLeaf { extent, stride, .. } = leaves[place];
            let windows = extent.saturating_sub((size - 1).saturating_mul(dilation)).div_ceil(step);
            // With no window the dilation is never used, so it must not make a stride overflow.
            let dilation = if windows == 0 { 0 } else { dilation };
            leaves[place] = FlatLeaf::known(windows, flat::scale(stride, step, windows)?);
            leaves[leaves.len() - 1] = FlatLeaf::known(size, flat::scale(stride, dilation, size)?);
            let plain = Layout::from_leaves(leaves).validated()?;
            // SAFETY: the last coordinate of the last window is below `extent`, and the view is shared.
            unsafe { self.view().relaid(plain) }
        };
        slide().map_err(|fault: Fault| fault.during(Verb::Slide))
    }
}

type SumOfStrides<D, E> = IfInt<And<NeverNegative<D>, NeverNegative<E>>, Plus<Abs<D>, Abs<E>>, isize>;
type DiagonalNode<A> =
    Push<Tail<Tail<A>>, Leaf<Min<Size<Head<A>>, Size<Second<A>>>, SumOfStrides<Step<Head<A>>, Step<Second<A>>>>>;

/// The layout after [`diagonal`](TensorBase::diagonal).
pub type Diagonal<L> = <L as TypedLayout>::With<LayoutOf<DiagonalNode<PlainNode<L>>>>;

impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// The view of the elements whose first two coordinates are equal. As in NumPy, one last mode
    /// takes the place of those two.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut rows = [[1, 2, 3], [4, 5, 6]];
    /// assert_eq!(matrix(&rows).flip::<1>().diagonal().to_vec(), [3, 5]);
    /// matrix_mut(&mut rows).diagonal().fill(0);
    /// assert_eq!(rows, [[0, 2, 3], [4, 0, 6]]);
    /// ```
    #[doc(alias = "diag")]
    #[inline]
    pub fn diagonal(self) -> TensorBase<Borrowed<R>, Diagonal<L>>
    where
        L::Plain: HasAxis<0> + HasAxis<1>,
    {
        let node = self.layout.unswizzled().node();
        let (rows, columns) = (node.head(), node.tail().head());
        let extent = rows.size().min(columns.size());
        // The sum fits `isize` if the diagonal takes a step, since the span does.
        let stride = if extent > 1 { rows.at(1) + columns.at(1) } else { 0 };
        let plain = Layout::from_leaves(pair(node.tail().tail(), Leaf(extent, stride)).leaves().slice());
        // SAFETY: step `i` of the diagonal is `(i, i)` of `self`, which is in range and differs for each `i`.
        or_panic(
            plain.validated().and_then(|plain| unsafe { self.relaid(plain) }).map_err(|fault| fault.during(Verb::View)),
        )
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {
    /// A shared view of the elements whose first two coordinates are equal.
    #[inline]
    pub fn diagonal(&self) -> View<'_, B::Elem, Diagonal<L>>
    where
        L::Plain: HasAxis<0> + HasAxis<1>,
    {
        self.view().diagonal()
    }
}
