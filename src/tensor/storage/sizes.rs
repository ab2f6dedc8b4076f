//! Whether two tensors have the same sizes, mode by mode.

use super::mapping::{Listed, PlainNode, TypedLayout, ViewLayout};
use crate::error::{Cause, Fault, require};
#[cfg(not(short_errors))]
use crate::meta::holds;
use crate::meta::{
    And, CallStatus, Differ, Equal, Extent, Function, Int, Match, Matched, Nat, Node, RefuseIf, Require, Sizes, cause,
};
#[cfg(short_errors)]
use crate::meta::{Computed, tersely};

/// Compares the mode sizes of a destination with those of a source.
pub struct SameSizes;

impl Match for SameSizes {
    type Leaf<S: Extent, D: Int, Source: Node> =
        RefuseIf<Differ<S, Source::Size>, cause::ExtentMismatch, Source::Size, S>;
    type List<R: Nat, Source: Node> = Require<Equal<R, Source::Rank>, cause::RankMismatch, Source::Rank, R>;

    #[inline(always)]
    fn leaf<Source: Node>(extent: usize, source: Source) -> Result<(), Fault> {
        require(extent == source.size(), Cause::ExtentMismatch.of(source.size(), extent))
    }
}

/// Compares mode sizes by `Rule`, but only once the source's type is known. Otherwise a generic
/// destination would fail at once, and rustc would pick the one impl left, whose source is a `DynLayout`.
pub struct Fills<Destination, Rule>(Destination, Rule);

impl<Destination: Node, Rule: Match> Function for Fills<Destination, Rule> {
    type Out<Source: Node> = Source;
    type Status<Source: Node> = Matched<Destination, Rule, Source>;
}

type SizeStatus<L, Source, Rule = SameSizes> = CallStatus<Fills<Sizes<PlainNode<L>>, Rule>, Sizes<PlainNode<Source>>>;

/// The bound of [`copy_from`](crate::TensorBase::copy_from): nothing static shows that this layout
/// and `Source` differ in rank or in the size of a mode.
#[diagnostic::on_unimplemented(
    message = "cannot copy: generic code needs the bound `CopyFrom`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::CopyFrom`, so that each caller is checked"
)]
pub trait CopyFrom<Source>: ViewLayout {}

#[cfg(short_errors)]
impl<L: TypedLayout, M: TypedLayout, P> CopyFrom<M> for L where
    SizeStatus<L, M>: tersely::CopyFrom<P> + Computed<Proof = P>
{
}

#[cfg(not(short_errors))]
impl<L: TypedLayout, M: TypedLayout> CopyFrom<M> for L where SizeStatus<L, M>: holds::CopyFrom {}

/// The same as [`CopyFrom`], for [`zip_with`](crate::TensorBase::zip_with) and its like.
#[diagnostic::on_unimplemented(
    message = "cannot zip: generic code needs the bound `ZipWith`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::ZipWith`, so that each caller is checked"
)]
pub trait ZipWith<Source>: ViewLayout {}

#[cfg(short_errors)]
impl<L: TypedLayout, M: TypedLayout, P> ZipWith<M> for L where
    SizeStatus<L, M>: tersely::ZipWith<P> + Computed<Proof = P>
{
}

#[cfg(not(short_errors))]
impl<L: TypedLayout, M: TypedLayout> ZipWith<M> for L where SizeStatus<L, M>: holds::ZipWith {}

/// Compares the mode sizes of a reduction's destination with those of its source.
pub struct SameOrOne;

impl Match for SameOrOne {
    type Leaf<S: Extent, D: Int, Source: Node> =
        RefuseIf<And<Differ<S, Source::Size>, Differ<S, typenum::U1>>, cause::NeitherKeptNorReduced, Source::Size, S>;
    type List<R: Nat, Source: Node> = Require<Equal<R, Source::Rank>, cause::RankMismatch, Source::Rank, R>;

    #[inline(always)]
    fn leaf<Source: Node>(extent: usize, source: Source) -> Result<(), Fault> {
        require(extent == source.size() || extent == 1, Cause::NeitherKeptNorReduced.of(source.size(), extent))
    }
}

/// The bound of [`reduce_from`](crate::TensorBase::reduce_from): nothing static shows that this
/// layout and `Source` differ in rank, or that a mode here has neither the source's size nor size 1.
#[diagnostic::on_unimplemented(
    message = "cannot reduce: generic code needs the bound `ReduceFrom`",
    label = "not known to hold",
    note = "in generic code, add a `where` clause with `strida::ops::ReduceFrom`, so that each caller is checked"
)]
pub trait ReduceFrom<Source>: ViewLayout {}

#[cfg(short_errors)]
impl<L: TypedLayout, M: TypedLayout, P> ReduceFrom<M> for L where
    SizeStatus<L, M, SameOrOne>: tersely::ReduceFrom<P> + Computed<Proof = P>
{
}

#[cfg(not(short_errors))]
impl<L: TypedLayout, M: TypedLayout> ReduceFrom<M> for L where SizeStatus<L, M, SameOrOne>: holds::ReduceFrom {}

/// Checks that the ranks are equal, and that `accept(source, destination)` holds for the sizes of
/// each mode; else it refuses for `cause`. Unsafe code relies on this, and never on the bounds above.
#[inline(always)]
pub fn check_modes(
    destination: &impl ViewLayout,
    source: &impl ViewLayout,
    cause: Cause,
    accept: impl Fn(usize, usize) -> bool,
) -> Result<(), Fault> {
    let ours = destination.mode_sizes();
    let theirs = source.mode_sizes();
    let (ours, theirs) = (ours.list(), theirs.list());
    require(ours.len() == theirs.len(), Cause::RankMismatch.of(theirs.len(), ours.len()))?;
    for mode in 0..ours.len() {
        let (ours, theirs) = (ours[mode].extent, theirs[mode].extent);
        require(accept(theirs, ours), cause.of(theirs, ours))?;
    }
    Ok(())
}

#[inline(always)]
pub fn check_same_sizes(destination: &impl ViewLayout, source: &impl ViewLayout) -> Result<(), Fault> {
    check_modes(destination, source, Cause::ExtentMismatch, |theirs, ours| theirs == ours)
}
