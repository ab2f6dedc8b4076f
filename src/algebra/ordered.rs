//! Compact layouts whose modes run in a given order.

use super::compact::{Packed, WithStrides, packed, with_strides};
use super::operation::total;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::layout::{HasNode, IsLayout, Layout, NodeOf};
use crate::meta::{
    Abs, And, Array, Bare, Below, Bool, BothKnown, Equal, Extent, False, Fine, Fits, FitsIsize, Flat, Fold, FoldLeft,
    HCons, HNil, IfBool, IfExtent, Int, IsZero, Known, Leaf, Map, Mapped, Match, Matched, Nat, Negative, Node, Not, Or,
    OutOf, Push, Refill, Require, SameStride, Shape, Size, Stride, Then, Times, True, U0, U1, Xor, bare, cause, holds,
    is_static, screen,
};
use crate::shape::measurable;

/// Reads each stride as a key, and gives its leaf the product of the extents that run faster, among
/// the leaves `Before` it and those `After` it. That needs no sort, and so keeps the leaves in place.
/// With `Broadcast`, a key of 0 means a stride of 0.
pub struct Ranking<Broadcast, Before, After, Done>(Broadcast, Before, After, Done);

/// `A`, with compact strides in the order of its own strides.
type Ranked<A, Broadcast> = Refill<A, OutOf<FoldLeft<A, Ranking<Broadcast, HNil, Flat<A>, HNil>>>>;
/// The product of the extents in `List` that run faster than `Key`.
type Faster<List, Key, Ties, Broadcast> = Size<OutOf<FoldLeft<List, Outrunning<Key, Ties, Broadcast, U1>>>>;

impl<Broadcast: Bool, Before: Node, After: Node, Done: Node> Fold for Ranking<Broadcast, Before, After, Done> {
    type Take<S: Extent, Key: Int> = Ranking<
        Broadcast,
        HCons<Leaf<S, Key>, Before>,
        After::Tail,
        Push<
            Done,
            Packed<
                S,
                IfExtent<
                    And<Broadcast, IsZero<Key::Abs>>,
                    U0,
                    Times<Faster<Before, Key, True, Broadcast>, Faster<After::Tail, Key, False, Broadcast>>,
                >,
            >,
        >,
    >;
    type Out = Done;
    type Status = Fine;
}

/// The product of the extents whose keys come before `Key`. With `Ties`, an equal key does.
pub struct Outrunning<Key, Ties, Broadcast, Product>(Key, Ties, Broadcast, Product);

impl<Key: Int, Ties: Bool, Broadcast: Bool, Product: Extent> Fold for Outrunning<Key, Ties, Broadcast, Product> {
    type Take<S: Extent, D: Int> = Outrunning<
        Key,
        Ties,
        Broadcast,
        IfExtent<And<Precedes<D, Key, Ties>, Not<And<Broadcast, IsZero<D::Abs>>>>, Times<Product, S>, Product>,
    >;
    type Out = Leaf<Product, U0>;
    type Status = Fine;
}

/// The order of [`flat::by_static_stride`]: static keys by signed value, and then run-time ones.
type Precedes<A, B, Ties> = IfBool<
    BothKnown<Abs<A>, Abs<B>>,
    IfBool<
        SameStride<A, B>,
        Ties,
        IfBool<Xor<Negative<A>, Negative<B>>, Negative<A>, Xor<Negative<A>, Below<Abs<A>, Abs<B>>>>,
    >,
    Or<Known<Abs<A>>, And<Ties, Not<Known<Abs<B>>>>>,
>;

total! {
    /// The compact layout of this shape, ordered as the strides are. A static stride of 0 stays.
    /// Run-time strides come last, from left to right.
    ///
    /// Law: the stride of a leaf is the product of the extents that run faster, broadcast ones left out.
    /// As in CuTe, a static extent of 1 gets stride 0.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 8):(32, 2)).compact_like(), layout!((4, 8):(8, 1)));
    /// ```
    #[doc(alias = "make_layout_like")]
    fn compact_like() -> CompactLikeOf = Ranked<NodeOf<L>, True>,
    where CompactLike by |leaves| {
        let keys = leaves;
        flat::compact(keys.slice(), leaves.slice_mut(), |_, leaf| (!leaf.broadcasts()).then(|| flat::by_static_stride(leaf)));
        leaves.slice()
    }
}

/// Turns strides into the sort keys for a new tensor. It drops the sign, and makes a 0 run-time, which sorts last.
pub struct StorageKeys;

impl Map for StorageKeys {
    type Out<S: Extent, D: Int> = Leaf<S, IfExtent<IsZero<D::Abs>, usize, D::Abs>>;
    type Status<S: Extent, D: Int> = Fine;
}

/// The layout of [`tensor_like`](crate::TensorBase::tensor_like): as from `compact_like`, but with an
/// offset for each coordinate.
pub type TensorLike<L> = WithStrides<<L as IsLayout>::Shape, Ranked<Mapped<NodeOf<L>, StorageKeys>, False>>;

#[inline]
pub fn dense<L: IsLayout>(layout: L) -> TensorLike<L> {
    let key = |_, leaf: FlatLeaf| Some(if leaf.static_stride() && leaf.stride != 0 { leaf.step() } else { usize::MAX });
    with_strides::<L::Shape, Ranked<Mapped<L::Node, StorageKeys>, False>>(packed(layout.node(), key))
}

/// Makes each extent the stride of its leaf.
pub struct AsStride;

impl Map for AsStride {
    type Out<S: Extent, D: Int> = Leaf<S, S>;
    type Status<S: Extent, D: Int> = Fine;
}

/// Accepts an order with an entry for each mode, or for a whole tuple of modes.
pub struct Covers;

impl Match for Covers {
    type Leaf<S: Extent, D: Int, Other: Node> = Require<FitsIsize<S>, cause::TooLarge>;
    type List<R: Nat, Other: Node> =
        Require<And<Not<Other::IsLeaf>, Equal<R, Other::Rank>>, cause::OrderRank, R, Other::Rank>;

    #[inline]
    fn leaf<Other: Node>(_: usize, _: Other) -> Result<(), Fault> {
        Ok(())
    }
}

type Keys<O> = <Mapped<Bare<O>, AsStride> as Node>::Stride;
/// The shape `S`, with the entries of the order `O` as its strides.
type Keyed<S, O> = <S as Shape>::Zip<Keys<O>>;
/// The shape `S`, compact in the order `O`.
pub type InOrder<S, O> = Ranked<Keyed<S, O>, False>;

/// The bound of [`ordered`].
pub trait Ordered<O: Shape>: Shape {}

impl<S: Shape, O: Shape> Ordered<O> for S where Then<Matched<Bare<O>, Covers, Bare<S>>, Fits<Bare<S>>>: holds::Ordered {}

screen! {
    /// Any [`Shape`], as an argument of [`ordered`].
    #[diagnostic::on_unimplemented(
        message = "cannot order: this is not a shape, or an entry is not a `usize`",
        label = "not an extent, nor a tuple of up to 12 of them",
        note = "write the order with `shape!`, as in `shape!(1, 0)`"
    )]
    pub trait ToOrder for X where X: Shape
}

/// The result of [`ordered`].
pub type OrderedOf<S, O> = WithStrides<S, InOrder<S, O>>;

/// The compact layout in which a mode with a smaller entry in `order` runs faster. Ties go from
/// left to right.
///
/// Law: the stride of a leaf is the product of the extents that run faster, or 0 for a static
/// extent of 1.
///
/// **Write the order with [`shape!`](crate::shape!).** The type of the result cannot depend on
/// run-time entries, so it takes them to come last, from left to right. Other values are obeyed
/// only where they change no static stride.
///
/// # Panics
///
/// If the size does not fit `isize`, or run-time entries would change a static stride.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(ordered(shape!(2, 3, 4), shape!(2, 0, 1)), layout!((2, 3, 4):(12, 1, 3)));
/// ```
#[doc(alias = "make_ordered_layout")]
#[inline]
#[track_caller]
pub fn ordered<S: Ordered<O>, O: Shape>(
    shape: impl ToOrder<Itself = S>,
    order: impl ToOrder<Itself = O>,
) -> OrderedOf<S, O> {
    or_panic(try_ordered(shape, order))
}

/// [`ordered`], with an error in place of a panic.
#[inline]
pub fn try_ordered<S: Ordered<O>, O: Shape>(
    shape: impl ToOrder<Itself = S>,
    order: impl ToOrder<Itself = O>,
) -> Result<OrderedOf<S, O>, Error> {
    let shape = shape.itself();
    measurable(shape)?;
    let mut entries = bare(order.itself()).leaves();
    entries.slice_mut().iter_mut().for_each(|entry| entry.stride = entry.extent as isize);
    let keyed = shape.zip(Keys::<O>::read_strides(&mut entries.slice())).leaves();
    let mut wanted = keyed;
    flat::compact(keyed.slice(), wanted.slice_mut(), |_, leaf| Some(leaf.stride as usize));
    // Static strides ignore the values that they are given, so they are compared afterwards.
    let layout = OrderedOf::<S, O>::from_leaves(wanted.slice());
    let obeys = |(slot, leaf): (&FlatLeaf, &FlatLeaf)| flat::holds(*slot, leaf.extent, leaf.stride);
    let obeyed = is_static::<Bare<O>>() || layout.node().leaves().slice().iter().zip(wanted.slice()).all(obeys);
    require(obeyed, Cause::RunTimeOrder.fault()).map_err(|fault| fault.during(Verb::Order))?;
    Ok(layout)
}
