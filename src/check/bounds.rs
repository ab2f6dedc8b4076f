//! Bounds that say what kind of layout a generic function needs.

use super::aliasing::Distinct;
use super::leaf_table::LeafTable;
use crate::algebra::{Links, Simplified};
use crate::error::{Cause, Fault, require};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::{
    And, Bare, CallStatus, Cosize, Differ, Equal, Extent, Fits, Function, Int, IsStatic, IsZero, Known, Match, Matched,
    Nat, NatOf, Node, Not, Or, Positive, Rank, RefuseIf, Require, Same, Shape, Size, Sizes, Stride, Then, all, cause,
    holds, is_fine, zero_sized,
};
use crate::shape::Congruent;

/// A layout with no run-time leaf.
///
/// ```
/// use strida::prelude::*;
///
/// type Tile = Layout![(4, 8):(16, 1)];
/// let buffer = [0.0_f32; Tile::COSIZE];
/// assert_eq!((Tile::SIZE, Tile::RANK, buffer.len()), (32, 2, 56));
/// assert_eq!(Tile::LEAVES, [(4, 16), (8, 1)]);
/// assert_eq!(Tile::CONSTANT, layout!((4, 8):(16, 1)));
/// ```
pub trait StaticLayout: IsLayout {
    /// The count of coordinates.
    const SIZE: usize = <NatOf<Size<NodeOf<Self>>> as Nat>::VALUE;
    /// How long a buffer must be.
    const COSIZE: usize = <NatOf<Cosize<NodeOf<Self>>> as Nat>::VALUE;
    /// The count of top-level modes.
    const RANK: usize = <Rank<NodeOf<Self>> as Nat>::VALUE;
    /// The `(extent, stride)` of each leaf, in order.
    const LEAVES: &'static [(usize, isize)] = LeafTable::of(<NodeOf<Self> as Node>::OUTLINE).as_slice();
    /// The layout itself.
    const CONSTANT: Self;
}

impl<S: Shape, D: Stride> StaticLayout for Layout<S, D>
where
    Require<IsStatic<S::Zip<D>>, cause::NotStatic>: holds::StaticLayout,
{
    const CONSTANT: Self = {
        // Any two tuples name a type, but only a valid pair has a value.
        let is_valid = is_fine::<Then<Matched<Bare<S>, Congruent, D::Profile>, Fits<S::Zip<D>>>>();
        assert!(is_valid, "cannot build a layout: shape and stride are not congruent, or do not fit `isize`");
        Self::trusted(zero_sized(), zero_sized())
    };
}

/// A static layout whose offsets are `0..size`, each once, in any order. It is [`Writable`](crate::Writable).
///
/// ```
/// use strida::prelude::*;
///
/// fn bytes(layout: impl Contiguous) -> usize {
///     4 * layout.size()
/// }
/// assert_eq!(bytes(layout!((4, 8):(8, 1))), 128);
/// ```
pub trait Contiguous: StaticLayout + Distinct {}

/// How far the offsets of `A` count up from 0.
type CountsUpTo<A> = Size<Links<Simplified<A>>>;

impl<S: Shape, D: Stride> Contiguous for Layout<S, D>
where
    CallStatus<Contiguity, S::Zip<D>>: holds::Contiguous,
    Self: StaticLayout + Distinct,
{
}

pub struct Contiguity;

impl Function for Contiguity {
    type Out<A: Node> = A;
    type Status<A: Node> = all![
        Require<A::IsStatic, cause::NotStatic>,
        Require<Or<IsZero<A::Size>, Same<CountsUpTo<A>, A::Size>>, cause::NotContiguous, A::Size, CountsUpTo<A>>,
    ];
}

/// A layout whose modes have the sizes of those of `S`, however they nest. A `usize` in `S` stands
/// for any size, and a static size asks for a static mode.
///
/// For exactly the shape `S`, which lets generic code index by a tuple, write `IsLayout<Shape = S>`.
///
/// ```
/// use strida::prelude::*;
///
/// fn rows(layout: impl HasShape<Shape![usize, 8]>) -> usize {
///     layout.size() / 8
/// }
/// assert_eq!(rows(layout!((3, (2, 4)):(8, (4, 1)))), 3);
/// ```
pub trait HasShape<S: Shape>: IsLayout {}

impl<S: Shape, D: Stride, Wanted: Shape> HasShape<Wanted> for Layout<S, D> where
    Matched<Sizes<Bare<Wanted>>, WantedSizes, Sizes<S::Zip<D>>>: holds::HasShape
{
}

/// Compares the mode sizes that a bound asks for with those of a layout.
pub struct WantedSizes;

impl Match for WantedSizes {
    type Leaf<S: Extent, D: Int, Own: Node> = all![
        RefuseIf<And<S::Known, Not<Known<Own::Size>>>, cause::NotStatic>,
        RefuseIf<Differ<S, Own::Size>, cause::OtherExtent, Own::Size, S>,
    ];
    type List<R: Nat, Own: Node> = Require<Equal<R, Own::Rank>, cause::OtherRank, Own::Rank, R>;

    #[inline]
    fn leaf<Own: Node>(extent: usize, own: Own) -> Result<(), Fault> {
        require(extent == own.size(), Cause::OtherExtent.of(own.size(), extent))
    }
}

/// The one bound that makes a const parameter `N` a static extent, `typenum::U<N>`. It holds for
/// the numbers above 0 that typenum names: those up to 1024, and the powers of 2 and of 10.
///
/// With it alone, generic code can tile by `U<N>`, and index, copy, zip and multiply the tiles.
///
/// ```
/// use strida::prelude::*;
/// use strida::typenum::{Const, U};
///
/// fn square<const N: usize>() -> RowMajorOf<(U<N>, U<N>)>
/// where
///     Const<N>: ConstExtent,
/// {
///     row_major(Default::default())
/// }
/// assert_eq!(square::<3>(), layout!((3, 3):(3, 1)));
/// ```
#[diagnostic::on_unimplemented(
    message = "cannot use `{Self}` as a static extent",
    label = "0, a number that typenum does not name, or a const parameter with no bound",
    note = "in generic code, add `where Const<N>: strida::ConstExtent`"
)]
pub trait ConstExtent: typenum::ToUInt<Output: Positive> {}

#[diagnostic::do_not_recommend]
impl<const N: usize> ConstExtent for typenum::Const<N> where Self: typenum::ToUInt<Output: Positive> {}
