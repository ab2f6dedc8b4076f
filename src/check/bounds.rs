//! Bounds that say what kind of layout a generic function needs.

use crate::algebra::{Links, Simplified};
use crate::layout::{IsLayout, Layout, NodeOf};
use crate::meta::*;

/// A layout with no run-time leaf.
///
/// ```
/// use strida::prelude::*;
///
/// type Tile = Layout![(4, 8):(16, 1)];
/// let buffer = [0.0_f32; Tile::COSIZE];
/// assert_eq!((Tile::SIZE, Tile::RANK, buffer.len()), (32, 2, 56));
/// ```
pub trait StaticLayout: IsLayout {
    /// The count of coordinates.
    const SIZE: usize = <NatOf<Size<NodeOf<Self>>> as Nat>::VALUE;
    /// How long a buffer must be.
    const COSIZE: usize = <NatOf<Cosize<NodeOf<Self>>> as Nat>::VALUE;
    /// The count of top-level modes.
    const RANK: usize = <Rank<NodeOf<Self>> as Nat>::VALUE;
}

impl<S: Shape, D: Stride> StaticLayout for Layout<S, D> where
    Require<IsStatic<S::Zip<D>>, cause::NotStatic>: holds::StaticLayout
{
}

/// A static layout whose offsets are `0..size`, each once, in any order.
pub trait Contiguous: IsLayout {}

/// How far the offsets of `A` count up from 0.
type Run<A> = Size<Links<Simplified<A>>>;

impl<S: Shape, D: Stride> Contiguous for Layout<S, D> where CallStatus<Contiguity, S::Zip<D>>: holds::Contiguous {}

pub struct Contiguity;

impl Function for Contiguity {
    type Out<A: Node> = A;
    type Status<A: Node> = all![
        Require<A::IsStatic, cause::NotStatic>,
        Require<Or<IsZero<A::Size>, Same<Run<A>, A::Size>>, cause::NotContiguous, A::Size, Run<A>>,
    ];
}

/// The one bound that makes a const parameter `N` a static extent, `typenum::U<N>`. It holds for
/// the numbers that typenum names: those up to 1024, and the powers of 2 and of 10.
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
pub trait ConstExtent: typenum::ToUInt<Output: Nat> {}

impl<const N: usize> ConstExtent for typenum::Const<N> where Self: typenum::ToUInt<Output: Nat> {}
