//! The zipped, tiled and flat forms of a divide or a product.

use super::operation::Operation;
use super::tiler::{ByMode, Rule, Tiler};
use crate::error::Fault;
use crate::meta::{Call, Chain, False, Fine, Function, IfNode, IsOne, Node, One, Then, True, pair};

/// Gathers the tiles of `R`'s logical result into one mode and the rests into another, and then
/// spreads either over the top level.
pub struct Regrouped<R, Tiles, Rests>(R, Tiles, Rests);

/// `((t0,t1),(r0,r1))`
pub type Zipped<R> = Regrouped<R, Half<False>, Half<False>>;
/// `((t0,t1),r0,r1)`
pub type Tiled<R> = Regrouped<R, Half<False>, Half<True>>;
/// `(t0,t1,r0,r1)`
pub type Flattest<R> = Regrouped<R, Half<True>, Half<True>>;

type Logical<R, T, A> = <ByMode<R> as Operation<T>>::Out<A>;

/// The modes that the tiles, or the rests, add to the result: one nested mode, or with `Spread`, each of
/// their own. As in CuTe, a tuple of rank 1 is not spread.
pub struct Half<Spread>(Spread);

impl Function for Half<False> {
    type Out<A: Node> = One<A>;
    type Status<A: Node> = Fine;
}

impl Function for Half<True> {
    type Out<A: Node> = IfNode<IsOne<A::Rank>, One<A>, A>;
    type Status<A: Node> = Fine;
}

/// Regroups the logical result of the tiler `T`.
pub struct Unzipping<T, Tiles, Rests>(T, Tiles, Rests);

impl<T: Tiler, Tiles: Function, Rests: Function> Function for Unzipping<T, Tiles, Rests> {
    type Out<A: Node> = Chain<Call<Tiles, T::Tiles<A>>, Call<Rests, T::Rests<A>>>;
    type Status<A: Node> = Fine;
}

impl<R: Rule, T: Tiler, Tiles: Function, Rests: Function> Operation<T> for Regrouped<R, Tiles, Rests> {
    type Grows = True;
    type Out<A: Node> = Call<Unzipping<T, Tiles, Rests>, Logical<R, T, A>>;
    type Status<A: Node> = Then<T::Status<R, A, False>, T::UnzipStatus<Logical<R, T, A>>>;

    #[inline]
    fn run<A: Node>(a: A, tiler: T) -> Result<Self::Out<A>, Fault> {
        let (tiles, rests) = T::unzip(ByMode::<R>::run(a, tiler)?);
        Ok(pair(tiles, rests).regroup())
    }
}
