//! The same elements under another shape, read in row-major or column-major order.

use crate::algebra::Merged;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf, Merge, Source};
use crate::layout::{HasNode, IsLayout, Layout, LayoutOf};
use crate::meta::{
    And, Array, Bare, Bool, Extent, False, Fine, Fold, FoldLeft, HCons, HNil, Head, IfInt, IfNode, Int, IsLeaf,
    IsStatic, IsZero, Known, Leaf, Leaves, Node, Not, Or, OutOf, Push, RefuseIf, Shape, Size, Sizes, Status, StatusOf,
    Step, Stride, Then, True, bare, cause, holds,
};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainNode, TypedLayout};
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};
use typenum::Bit;

/// The order in which the last leaf runs fastest, as in C and NumPy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowMajor;

/// The order in which the first leaf runs fastest, as in Fortran and in a layout's own indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColMajor;

#[diagnostic::on_unimplemented(message = "cannot use `{Self}` as an order: expected `RowMajor` or `ColMajor`")]
pub trait Order: Copy {
    type LastFastest: Bool;
}

impl Order for RowMajor {
    type LastFastest = True;
}

impl Order for ColMajor {
    type LastFastest = False;
}

/// Sets the strides of `target` so that it lists the offsets of `source` in the same order, or refuses.
/// The two have the same size, and their leaves come fastest first.
#[inline]
fn find_strides(source: &mut [FlatLeaf], target: &mut [FlatLeaf]) -> Result<(), Fault> {
    if flat::size(source) == 0 {
        target.iter_mut().for_each(|leaf| leaf.stride = 0);
        return Ok(());
    }
    let mut source: &[FlatLeaf] = flat::coalesce(flat::know_all(source), Merge::All, false);
    let mut current = source.next_leaf();
    for leaf in target {
        require(current.extent.is_multiple_of(leaf.extent), Cause::NoStrides.of(leaf.extent, 0))?;
        leaf.stride = current.stride;
        current = match current.extent / leaf.extent {
            1 => source.next_leaf(),
            left => FlatLeaf::known(left, current.stride * leaf.extent as isize),
        };
    }
    Ok(())
}

#[inline]
fn restride<O: Order>(source: &mut [FlatLeaf], target: &mut [FlatLeaf]) -> Result<(), Fault> {
    if O::LastFastest::BOOL {
        source.reverse();
        target.reverse();
    }
    let result = find_strides(source, target);
    if O::LastFastest::BOOL {
        target.reverse();
    }
    result
}

/// The layout after [`reshape`](TensorBase::reshape): the shape `S`, with a run-time stride for
/// each extent.
pub type Reshaped<S> = Layout<S, <<S as Shape>::Zip<isize> as Node>::Stride>;

/// The layout of `shape` that reads `layout` in the order `O`.
#[inline]
pub(in crate::tensor) fn reshaped<S: Shape, O: Order>(layout: impl IsLayout, shape: S) -> Result<Reshaped<S>, Fault> {
    let mut target = check_size(layout, shape)?;
    restride::<O>(layout.node().leaves().slice_mut(), target.slice_mut())?;
    Ok(Layout::from_leaves(target.slice()))
}

#[inline]
pub(in crate::tensor) fn check_size<S: Shape>(layout: impl IsLayout, shape: S) -> Result<Leaves<Bare<S>>, Fault> {
    let target = bare(shape).leaves();
    flat::validate(target.slice())?;
    require(layout.size() == bare(shape).size(), Cause::SizeMismatch.of(layout.size(), bare(shape).size()))?;
    Ok(target)
}

/// A fold over the modes' sizes. Each step makes one leaf of the first of the modes `Left`, and adds it to `Done`.
pub struct Collapsing<O, Left, Done, St>(O, Left, Done, St);

pub struct Reversing<Done>(Done);

impl<Done: Node> Fold for Reversing<Done> {
    type Take<S: Extent, D: Int> = Reversing<HCons<Leaf<S, D>, Done>>;
    type Out = Done;
    type Status = Fine;
}

/// A group's leaves, fastest first, and merged as far as is certain.
type FastestFirst<O, A> = Merged<IfNode<<O as Order>::LastFastest, OutOf<FoldLeft<A, Reversing<HNil>>>, A>>;
/// The fastest leaf gives the stride, unless its extent is run-time: that may be 1.
type OneStride<FastestFirst> =
    IfInt<Or<IsLeaf<FastestFirst>, Known<Size<Head<FastestFirst>>>>, Step<Head<FastestFirst>>, isize>;
type HasOneStride<FastestFirst> = RefuseIf<
    And<IsStatic<FastestFirst>, Not<Or<IsLeaf<FastestFirst>, IsZero<Size<FastestFirst>>>>>,
    cause::NoStrides,
    Size<FastestFirst>,
>;

impl<O: Order, Left: Node, Done: Node, St: Status> Fold for Collapsing<O, Left, Done, St> {
    type Take<S: Extent, D: Int> = Collapsing<
        O,
        Left::Tail,
        Push<Done, Leaf<S, OneStride<FastestFirst<O, Left::Head>>>>,
        Then<St, HasOneStride<FastestFirst<O, Left::Head>>>,
    >;
    type Out = Done;
    type Status = St;
}

type CollapseFold<A, O> = FoldLeft<Sizes<A>, Collapsing<O, A, HNil, Fine>>;

/// The bound of [`collapse`](TensorBase::collapse).
pub trait Collapse<O>: IsLayout {}

impl<S: Shape, D: Stride, O: Order> Collapse<O> for Layout<S, D> where
    StatusOf<CollapseFold<S::Zip<D>, O>>: holds::Collapse
{
}

/// The layout after [`collapse`](TensorBase::collapse).
pub type Collapsed<L, O> = <L as TypedLayout>::With<LayoutOf<OutOf<CollapseFold<PlainNode<L>, O>>>>;

#[inline]
fn collapsed<A: Node, O: Order>(a: A) -> Result<LayoutOf<OutOf<CollapseFold<A, O>>>, Fault> {
    let (mut source, mut target) = (a.leaves(), a.sizes().leaves());
    if a.size() == 0 {
        return Ok(Layout::from_leaves(target.slice()));
    }
    let mut source = source.slice_mut();
    for group in target.slice_mut().chunks_mut(1) {
        // A group ends where its size is reached. Its last leaves of extent 1 may go to the next.
        let width = (0..source.len()).find(|&width| flat::size(&source[..width]) == group[0].extent);
        let leaves;
        (leaves, source) = source.split_at_mut(width.unwrap_or(source.len()));
        restride::<O>(leaves, group)?;
    }
    let mut slots = OutOf::<CollapseFold<A, O>>::blank().leaves();
    flat::place(slots.slice_mut(), target.slice(), 0)?;
    Ok(Layout::from_leaves(slots.slice()))
}

/// # Reshaping
///
/// See also [`rearrange!`](crate::rearrange).
impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// The view with this `shape`, which has the same elements when both are read in `order`:
    /// [`RowMajor`] or [`ColMajor`].
    ///
    /// It refuses another size, and a shape for which no one stride for each extent exists. That
    /// is NumPy's rule for when a reshape is a view.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..12).collect();
    /// let matrix = View::new(&data, row_major((3, 4)))?;
    /// assert_eq!(matrix.try_reshape((2, 6), RowMajor)?[(1, 0)], 6);
    /// assert!(matrix.try_reshape((2, 6), ColMajor).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn try_reshape<S: Shape, O: Order>(
        self,
        shape: S,
        _order: O,
    ) -> Result<TensorBase<Borrowed<R>, L::With<Reshaped<S>>>, Error> {
        reshaped::<S, O>(self.layout.unswizzled(), shape)
            // SAFETY: read in `order`, the new layout lists the same offsets as the old one.
            .and_then(|plain| unsafe { self.relaid(plain) })
            .map_err(|fault| fault.during(Verb::Reshape))
    }

    /// `try_reshape`, with a panic in place of an error.
    #[inline]
    #[track_caller]
    pub fn reshape<S: Shape, O: Order>(self, shape: S, order: O) -> TensorBase<Borrowed<R>, L::With<Reshaped<S>>> {
        or_panic(self.try_reshape(shape, order))
    }

    /// The view with one stride for each top-level mode, whose leaves are read in `order`. Use
    /// `group` first to say which modes go together. Static strides stay static.
    ///
    /// # Panics
    ///
    /// If a group has a gap. For a static group that is a compile error.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let data = [0; 24];
    /// let rows = View::new(&data, row_major(shape!(2, 3, 4)))?.group(shape!(0, 2)).collapse(RowMajor);
    /// assert_eq!(rows.layout(), layout!((6, 4):(4, 1)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn collapse<O: Order>(self, order: O) -> TensorBase<Borrowed<R>, Collapsed<L, O>>
    where
        L::Plain: Collapse<O>,
    {
        or_panic(self.try_collapse(order))
    }

    /// `collapse`, with an error in place of a panic.
    #[inline]
    pub fn try_collapse<O: Order>(self, _order: O) -> Result<TensorBase<Borrowed<R>, Collapsed<L, O>>, Error>
    where
        L::Plain: Collapse<O>,
    {
        collapsed::<PlainNode<L>, O>(self.layout.unswizzled().node())
            // SAFETY: each new leaf lists the same offsets as the mode that it replaces.
            .and_then(|plain| unsafe { self.relaid(plain) })
            .map_err(|fault| fault.during(Verb::Collapse))
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {
    /// A shared view with this `shape`, if there are strides for it.
    #[inline]
    pub fn try_reshape<S: Shape, O: Order>(
        &self,
        shape: S,
        order: O,
    ) -> Result<View<'_, B::Elem, L::With<Reshaped<S>>>, Error> {
        self.view().try_reshape(shape, order)
    }

    /// `try_reshape`, with a panic in place of an error.
    #[inline]
    #[track_caller]
    pub fn reshape<S: Shape, O: Order>(&self, shape: S, order: O) -> View<'_, B::Elem, L::With<Reshaped<S>>> {
        self.view().reshape(shape, order)
    }

    /// A shared view with one stride for each top-level mode.
    #[inline]
    #[track_caller]
    pub fn collapse<O: Order>(&self, order: O) -> View<'_, B::Elem, Collapsed<L, O>>
    where
        L::Plain: Collapse<O>,
    {
        self.view().collapse(order)
    }

    /// `collapse`, with an error in place of a panic.
    #[inline]
    pub fn try_collapse<O: Order>(&self, order: O) -> Result<View<'_, B::Elem, Collapsed<L, O>>, Error>
    where
        L::Plain: Collapse<O>,
    {
        self.view().try_collapse(order)
    }
}
