//! Shared views that repeat elements, by a stride of 0.

#[cfg(feature = "alloc")]
use crate::dynamic::DynLayout;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, Layout, LayoutOf};
use crate::meta::{
    And, Array, AtMost, Bare, Chain, Differ, Difference, Extent, Fine, First, Fold, FoldLeft, HNil, INTERNAL, IfInt,
    IfNat, IfNode, Int, Internal, IsLeaf, IsOne, Known, Leaf, Less, Map, Mapped, Nat, Node, Not, OutOf, Push, Rank,
    RefuseIf, Require, Scale, Shape, Size, Sizes, Skip, Status, StatusOf, Step, Then, U0, bare, cause, count, holds,
    pair,
};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{PlainNode, TypedLayout, ViewLayout};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::{Borrowed, Storage};

/// The layout after [`broadcast`](TensorBase::broadcast): `L`, with a new last mode `E:0`.
pub type Broadcast<L, E> = <L as TypedLayout>::With<LayoutOf<Push<PlainNode<L>, Leaf<E, U0>>>>;

/// # Broadcasts, windows and diagonals
impl<S: Storage, L: TypedLayout> TensorBase<S, L> {
    /// A shared view that repeats this one along a new last mode. `select` moves that elsewhere.
    ///
    /// # Panics
    ///
    /// If the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2], layout!(2:1))?.broadcast(2).to_vec(), [1, 2, 1, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn broadcast<E: Extent>(&self, extent: E) -> TensorBase<Borrowed<S::Shared<'_>>, Broadcast<L, E>> {
        or_panic(self.try_broadcast(extent))
    }

    /// [`broadcast`](Self::broadcast), with an error in place of a panic.
    #[inline]
    pub fn try_broadcast<E: Extent>(
        &self,
        extent: E,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, Broadcast<L, E>>, Error> {
        let leaves = pair(self.layout.unswizzled().node(), bare(extent)).leaves();
        let plain = Layout::from_leaves(leaves.slice()).validated();
        // SAFETY: a mode of stride 0 adds no offset, and a shared view may repeat elements.
        plain.and_then(|plain| unsafe { self.view().relaid(plain) }).map_err(|fault| fault.during(Verb::Append))
    }
}

/// The bound of [`broadcast_to`](TensorBase::broadcast_to). `Target` is a shape, or for a
/// `DynLayout`, an array or a slice of extents.
#[diagnostic::on_unimplemented(
    message = "cannot broadcast: the argument is not a shape, or generic code needs the bound `BroadcastTo`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::layouts::BroadcastTo`, so that each caller is checked"
)]
pub trait BroadcastTo<Target>: ViewLayout {
    /// The layout of the result.
    type Output: ViewLayout;

    /// The result has only offsets of `self`. No other crate can name the last argument, which seals the trait.
    #[doc(hidden)]
    fn stretched(&self, target: Target, _: Internal) -> Result<Self::Output, Error>;
}

/// A fold over the target's sizes. Each step stretches the first of the modes `Left`, and moves it to `Done`.
pub struct Stretching<Left, Done, St>(Left, Done, St);

impl<Left: Node, Done: Node, St: Status> Fold for Stretching<Left, Done, St> {
    type Take<S: Extent, D: Int> =
        Stretching<Left::Tail, Push<Done, Stretched<Left::Head, S>>, Then<St, CanStretch<Size<Left::Head>, S>>>;
    type Out = Done;
    type Status = St;
}

type CanStretch<Own, Target> = RefuseIf<And<Differ<Own, Target>, Not<IsOne<Own>>>, cause::BroadcastSize, Own, Target>;

/// The mode `M` at the size `Target`. It keeps its count of leaves.
type Stretched<M, Target> = IfNode<
    And<Known<Size<M>>, Not<IsOne<Size<M>>>>,
    M,
    IfNode<IsLeaf<M>, Leaf<Target, IfInt<IsOne<Size<M>>, U0, Scale<Step<M>, usize>>>, Mapped<M, RunTimeLeaves>>,
>;

pub struct RunTimeLeaves;

impl Map for RunTimeLeaves {
    type Out<S: Extent, D: Int> = Leaf<usize, Scale<D, usize>>;
    type Status<S: Extent, D: Int> = Fine;
}

/// How many new leading modes a broadcast of `A` to the sizes `T` adds.
type Added<A, T> = IfNat<Less<Rank<T>, Rank<A>>, U0, Difference<Rank<T>, Rank<A>>>;
type Paired<A, T> = FoldLeft<Skip<T, Added<A, T>>, Stretching<A, HNil, Fine>>;
type BroadcastNode<A, T> = Chain<First<T, Added<A, T>>, OutOf<Paired<A, T>>>;
type BroadcastStatus<A, T> =
    Then<Require<AtMost<Rank<A>, Rank<T>>, cause::BroadcastRank, Rank<A>, Rank<T>>, StatusOf<Paired<A, T>>>;

/// Stretches each of the modes `A`, whose leaves are given, to the next of `sizes`.
#[inline(always)]
fn stretch<A: Node>(leaves: &mut [FlatLeaf], sizes: &[FlatLeaf]) -> Result<(), Fault> {
    if const { <A::Rank as Nat>::VALUE == 0 } {
        return Ok(());
    }
    let (mode, later) = leaves.split_at_mut(count::<A::Head>());
    match (flat::size(mode), sizes[0].extent, mode) {
        (1, target, [first, ..]) => *first = FlatLeaf::known(target, 0),
        (own, target, _) => require(own == target, Cause::BroadcastSize.of(own, target))?,
    }
    stretch::<A::Tail>(later, &sizes[1..])
}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<L: TypedLayout, Target: Shape> BroadcastTo<Target> for L
where
    BroadcastStatus<PlainNode<L>, Sizes<Bare<Target>>>: holds::BroadcastTo,
{
    type Output = L::With<LayoutOf<BroadcastNode<PlainNode<L>, Sizes<Bare<Target>>>>>;

    #[inline(always)]
    fn stretched(&self, target: Target, _: Internal) -> Result<Self::Output, Error> {
        let plain = broadcast(self.unswizzled().node(), crate::shape::measurable(target)?.sizes());
        plain.map(|plain| self.with(plain)).map_err(|fault| fault.during(Verb::Broadcast))
    }
}

#[inline(always)]
fn broadcast<A: Node, T: Node>(a: A, sizes: T) -> Result<LayoutOf<BroadcastNode<A, T>>, Fault> {
    let added = <Added<A, T> as Nat>::VALUE;
    let mut leaves = pair(sizes.regroup::<First<T, Added<A, T>>>(), a).leaves();
    stretch::<A>(&mut leaves.slice_mut()[added..], &sizes.leaves().slice()[added..])?;
    Layout::from_leaves(leaves.slice()).validated()
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<Target: AsRef<[usize]>> BroadcastTo<Target> for DynLayout {
    type Output = Self;

    fn stretched(&self, target: Target, _: Internal) -> Result<Self, Error> {
        self.broadcast_to(target.as_ref())
    }
}

impl<S: Storage, L: ViewLayout> TensorBase<S, L> {
    /// A shared view of this `shape`, by NumPy's rule: the last modes are paired, a mode of size 1
    /// repeats its element, and so does each leading mode that is new.
    ///
    /// # Panics
    ///
    /// If a mode has neither size 1 nor the size of its pair, or `shape` has fewer modes.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (rows, bias) = (matrix(&[[1, 2], [3, 4]]), View::new(&[10, 20], layout!(2:1))?);
    /// let mut sums = rows.tensor_like();
    /// sums.map_from((rows, bias.broadcast_to(rows.shape())), |(x, bias)| x + bias);
    /// assert_eq!(sums, matrix(&[[11, 22], [13, 24]]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "expand")]
    #[inline]
    #[track_caller]
    pub fn broadcast_to<Target, O: ViewLayout>(&self, shape: Target) -> TensorBase<Borrowed<S::Shared<'_>>, O>
    where
        L: BroadcastTo<Target, Output = O>,
    {
        or_panic(self.try_broadcast_to(shape))
    }

    /// [`broadcast_to`](Self::broadcast_to), with an error in place of a panic.
    #[inline]
    pub fn try_broadcast_to<Target, O: ViewLayout>(
        &self,
        shape: Target,
    ) -> Result<TensorBase<Borrowed<S::Shared<'_>>, O>, Error>
    where
        L: BroadcastTo<Target, Output = O>,
    {
        let raw = Raw { origin: self.as_ptr().cast_mut(), layout: self.layout.stretched(shape, INTERNAL)? };
        // SAFETY: a broadcast layout has only offsets of `self`, and a shared view may repeat elements.
        Ok(unsafe { raw.view() })
    }
}
