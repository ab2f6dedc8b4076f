//! The zipped, tiled and flat forms of a divide or a product.

use super::operation::Operation;
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::Fault;
use crate::meta::*;

/// Gathers the tiles of `R`'s logical result into one mode and the rests into another, and then
/// spreads either over the top level.
pub struct Regrouped<R, SpreadTiles, SpreadRests>(R, SpreadTiles, SpreadRests);

/// `((t0,t1),(r0,r1))`
pub type Zipped<R> = Regrouped<R, False, False>;
/// `((t0,t1),r0,r1)`
pub type Tiled<R> = Regrouped<R, False, True>;
/// `(t0,t1,r0,r1)`
pub type Flattest<R> = Regrouped<R, True, True>;

type Logical<R, T, A> = <ByMode<R> as Operation<T>>::Out<A>;
/// As in CuTe, a half of rank 1 stays as it is.
type Half<Spread, A> = IfNode<And<Spread, Not<Equal<Rank<A>, U1>>>, A, One<A>>;

impl<R: Rule, T: Tiler, SpreadTiles: Bool, SpreadRests: Bool> Operation<T> for Regrouped<R, SpreadTiles, SpreadRests> {
    type Grows = True;
    type Out<A: Node> =
        Chain<Half<SpreadTiles, T::Tiles<Logical<R, T, A>>>, Half<SpreadRests, T::Rests<Logical<R, T, A>>>>;
    type Status<A: Node> = Then<T::Status<R, A, False>, T::UnzipStatus<Logical<R, T, A>>>;

    #[inline]
    fn run<A: Node>(a: A, tiler: T) -> Result<Self::Out<A>, Fault> {
        let (tiles, rests) = T::unzip(ByMode::<R>::run(a, tiler)?);
        Ok(pair(tiles, rests).regroup())
    }
}
