//! Operations along one mode that is not nested: flip, step, narrow and split.

use crate::algebra::range_within;
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, IsLayout, Layout, LayoutOf};
use crate::meta::{
    Argument, Array, Chain, Extent, First, HCons, Head, IfNode, Int, IsLeaf, Leaf, Less, Named, Nat, NatOfArgument,
    Next, Node, Opposite, Rank, Require, Scale, Shape, Size, Skip, Step, Stride, Then, cause, count, holds,
};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{Listed, PlainNode, TypedLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};
use core::ops::RangeBounds;

/// A layout whose mode `I` exists and is not nested.
#[diagnostic::on_unimplemented(
    message = "cannot select: generic code needs the bound `HasAxis<{I}>`",
    label = "not known to hold",
    note = "for a chain of operations, the one bound is `strida::layouts::HasRank`"
)]
pub trait HasAxis<const I: usize>: IsLayout + AnyAxis<I> {}

/// `I` as a type, whether that mode exists or not, so that a wrong one is a single error.
pub trait AnyAxis<const I: usize> {
    type Number: Nat;
}

impl<L: IsLayout, const I: usize> AnyAxis<I> for L
where
    Argument<I>: Named,
{
    type Number = NatOfArgument<I>;
}

impl<S: Shape, D: Stride, const I: usize> HasAxis<I> for Layout<S, D>
where
    Argument<I>: Named,
    AxisStatus<S::Zip<D>, NatOfArgument<I>>: holds::HasAxis,
{
}

type AxisStatus<A, I> = Then<
    Require<Less<I, Rank<A>>, cause::ModeRange, I, Rank<A>>,
    Require<IsLeaf<Head<Skip<A, I>>>, cause::NestedMode, I>,
>;

pub(super) type AxisNumber<L, const I: usize> = <<L as TypedLayout>::Plain as AnyAxis<I>>::Number;
pub(super) type Axis<L, const I: usize> = Head<Skip<PlainNode<L>, AxisNumber<L, I>>>;
pub(super) type Replaced<A, I, New> = IfNode<IsLeaf<A>, New, Chain<First<A, I>, HCons<New, Skip<A, Next<I>>>>>;
/// `L`, with mode `I` as `S:D`.
type WithAxis<L, const I: usize, S, D> =
    <L as TypedLayout>::Part<LayoutOf<Replaced<PlainNode<L>, AxisNumber<L, I>, Leaf<S, D>>>>;

/// The layout after [`flip`](TensorBase::flip).
pub type Flipped<L, const I: usize> = WithAxis<L, I, Size<Axis<L, I>>, Opposite<Step<Axis<L, I>>>>;
/// The layout after [`narrow`](TensorBase::narrow).
pub type Narrowed<L, const I: usize> = WithAxis<L, I, usize, Step<Axis<L, I>>>;
/// The layout after [`step_by`](TensorBase::step_by).
pub type Stepped<L, const I: usize> = WithAxis<L, I, usize, Scale<Step<Axis<L, I>>, usize>>;
/// One of the two views from `split_at`.
type Half<R, L, const I: usize> = TensorBase<Borrowed<R>, Narrowed<L, I>>;

/// Replaces the one leaf of mode `I`. `edit` returns the new leaf, and the old coordinate at which it
/// starts: to flip `4:1`, that is `4:-1` and 3. The new leaf must step through coordinates of the old one.
#[inline(always)]
fn edited<T, L: TypedLayout<Plain: HasAxis<I>>, const I: usize, S: Extent, D: Int>(
    raw: Raw<T, L>,
    edit: impl FnOnce(FlatLeaf) -> (FlatLeaf, usize),
) -> Raw<T, WithAxis<L, I, S, D>> {
    let mut leaves = raw.layout.unswizzled().node().leaves();
    let leaf = &mut leaves.slice_mut()[count::<First<PlainNode<L>, AxisNumber<L, I>>>()];
    let old = *leaf;
    let start;
    (*leaf, start) = edit(old);
    raw.part(Layout::from_leaves(leaves.slice()), (start as isize).wrapping_mul(old.stride))
}

/// # Flipping, stepping, cropping and splitting
impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// The view with mode `I` reversed.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3], layout!(3:1))?.flip::<0>().to_vec(), [3, 2, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn flip<const I: usize>(self) -> TensorBase<Borrowed<R>, Flipped<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        let flip = |leaf: FlatLeaf| (FlatLeaf { stride: -leaf.stride, ..leaf }, leaf.extent.saturating_sub(1));
        // SAFETY: the result has each element of `self` once, in another order.
        unsafe { edited::<_, L, I, Size<Axis<L, I>>, Opposite<Step<Axis<L, I>>>>(self.into_raw(), flip).view() }
    }

    /// The view of every `step`th coordinate of mode `I`, from the first.
    ///
    /// # Panics
    ///
    /// If `step` is 0.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3], layout!(3:1))?.step_by::<0>(2).to_vec(), [1, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn step_by<const I: usize>(self, step: usize) -> TensorBase<Borrowed<R>, Stepped<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        or_panic(self.try_step_by::<I>(step))
    }

    /// `step_by`, with an error in place of a panic.
    #[inline]
    pub fn try_step_by<const I: usize>(self, step: usize) -> Result<TensorBase<Borrowed<R>, Stepped<L, I>>, Error>
    where
        L::Plain: HasAxis<I>,
    {
        require(step != 0, Cause::ZeroExtent.fault()).map_err(|fault| fault.during(Verb::Narrow))?;
        // The stride can overflow only if the new extent is at most 1, and then it is never used.
        let thin = |leaf: FlatLeaf| {
            (FlatLeaf::known(leaf.extent.div_ceil(step), flat::scale(leaf.stride, step, 1).unwrap_or(0)), 0)
        };
        // SAFETY: the result keeps some coordinates of `self`, each once.
        Ok(unsafe { edited::<_, L, I, usize, Scale<Step<Axis<L, I>>, usize>>(self.into_raw(), thin).view() })
    }

    /// The view of a range of mode `I`. For several modes at once, `slice` takes ranges too.
    ///
    /// # Panics
    ///
    /// If the range runs backwards, or past the end.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2, 3, 4], row_major((2, 2)))?.narrow::<1>(1..).to_vec(), [2, 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn narrow<const I: usize>(self, range: impl RangeBounds<usize>) -> TensorBase<Borrowed<R>, Narrowed<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        or_panic(self.try_narrow::<I>(range))
    }

    /// `narrow`, with an error in place of a panic.
    #[inline]
    pub fn try_narrow<const I: usize>(
        self,
        range: impl RangeBounds<usize>,
    ) -> Result<TensorBase<Borrowed<R>, Narrowed<L, I>>, Error>
    where
        L::Plain: HasAxis<I>,
    {
        // SAFETY: `narrowed` checks that the range is inside the mode, and keeps each of its coordinates once.
        narrowed::<_, L, I>(self.into_raw(), range).map(|raw| unsafe { raw.view() })
    }

    /// The views before and from coordinate `at` of mode `I`. Both can be mutable at once.
    ///
    /// # Panics
    ///
    /// If `at` is past the end.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut data = [0; 4];
    /// let (mut top, mut bottom) = ViewMut::new(&mut data, row_major((2, 2)))?.split_at::<0>(1);
    /// top.fill(1);
    /// bottom.copy_from(top);
    /// assert_eq!(data, [1; 4]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn split_at<const I: usize>(self, at: usize) -> (Half<R, L, I>, Half<R, L, I>)
    where
        L::Plain: HasAxis<I>,
    {
        or_panic(self.try_split_at::<I>(at))
    }

    /// `split_at`, with an error in place of a panic.
    #[inline]
    pub fn try_split_at<const I: usize>(self, at: usize) -> Result<(Half<R, L, I>, Half<R, L, I>), Error>
    where
        L::Plain: HasAxis<I>,
    {
        let raw = self.into_raw();
        let (before, after) = (narrowed::<_, L, I>(raw, ..at)?, narrowed::<_, L, I>(raw, at..)?);
        // SAFETY: each coordinate of `self` goes to exactly one half, so mutable halves share no element.
        Ok(unsafe { (before.view(), after.view()) })
    }
}

#[inline]
fn narrowed<T, L: TypedLayout<Plain: HasAxis<I>>, const I: usize>(
    raw: Raw<T, L>,
    range: impl RangeBounds<usize>,
) -> Result<Raw<T, Narrowed<L, I>>, Error> {
    let extent = raw.layout.mode_sizes().list()[I].extent;
    let range = range_within(range, extent).map_err(|fault| fault.during(Verb::Narrow))?;
    Ok(edited::<_, L, I, usize, Step<Axis<L, I>>>(raw, |leaf| (FlatLeaf { extent: range.len(), ..leaf }, range.start)))
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {
    /// A shared view with mode `I` reversed.
    #[inline]
    pub fn flip<const I: usize>(&self) -> View<'_, B::Elem, Flipped<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().flip::<I>()
    }

    /// A shared view of every `step`th coordinate of mode `I`.
    #[inline]
    #[track_caller]
    pub fn step_by<const I: usize>(&self, step: usize) -> View<'_, B::Elem, Stepped<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().step_by::<I>(step)
    }

    /// `step_by`, with an error in place of a panic.
    #[inline]
    pub fn try_step_by<const I: usize>(&self, step: usize) -> Result<View<'_, B::Elem, Stepped<L, I>>, Error>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().try_step_by::<I>(step)
    }

    /// A shared view of a range of mode `I`.
    #[inline]
    #[track_caller]
    pub fn narrow<const I: usize>(&self, range: impl RangeBounds<usize>) -> View<'_, B::Elem, Narrowed<L, I>>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().narrow::<I>(range)
    }

    /// `narrow`, with an error in place of a panic.
    #[inline]
    pub fn try_narrow<const I: usize>(
        &self,
        range: impl RangeBounds<usize>,
    ) -> Result<View<'_, B::Elem, Narrowed<L, I>>, Error>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().try_narrow::<I>(range)
    }

    /// Shared views before and from coordinate `at` of mode `I`.
    #[inline]
    #[track_caller]
    pub fn split_at<const I: usize>(&self, at: usize) -> (Half<&B::Elem, L, I>, Half<&B::Elem, L, I>)
    where
        L::Plain: HasAxis<I>,
    {
        self.view().split_at::<I>(at)
    }

    /// `split_at`, with an error in place of a panic.
    #[inline]
    pub fn try_split_at<const I: usize>(&self, at: usize) -> Result<(Half<&B::Elem, L, I>, Half<&B::Elem, L, I>), Error>
    where
        L::Plain: HasAxis<I>,
    {
        self.view().try_split_at::<I>(at)
    }
}
