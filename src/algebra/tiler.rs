//! Tilers: how an operation reaches the modes of a layout.

use super::operation::Operation;
use crate::error::Fault;
use crate::layout::{HasNode, Layout};
use crate::meta::{
    Bool, Equal, Extent, False, Fine, FitsIsize, HCons, HNil, Head, IfNode, Leaf, Less, Nat, Next, Node, Or, RefuseIf,
    Require, Sealed, Second, Shape, Status, Stride, Tail, Then, True, U0, U1, U2, cause, for_each_tuple,
};
use core::ops::RangeFull;

/// What an operation does with one mode `A` and the one layout `B` that a tiler has for it.
/// The flag `Overhangs` says that the tiler is inside an [`overhang`].
pub trait Rule {
    /// What becomes of the modes after the tiler's last: they are kept, or dropped.
    type KeepsRest: Bool;
    type Out<A: Node, B: Node, Overhangs: Bool>: Node;
    type Status<A: Node, B: Node, Overhangs: Bool>: Status;

    fn apply<A: Node, B: Node, Overhangs: Bool>(a: A, b: B) -> Result<Self::Out<A, B, Overhangs>, Fault>;
}

/// The second argument of a composition, a divide or a product.
///
/// It is a layout; an integer `n`, which means `n:1`; the wildcard `..`, which leaves a mode
/// alone; a tuple with a tiler for each leading mode; or [`overhang`] of any of these.
#[doc(alias = "make_tile", alias = "Underscore")]
#[diagnostic::on_unimplemented(
    message = "cannot use this value as a tiler",
    label = "not a tiler",
    note = "a tiler is a layout, a `usize`, a static integer from `shape!`, `..`, or a tuple of tilers"
)]
pub trait Tiler: Copy + Sealed {
    #[doc(hidden)]
    type Width: Nat;
    #[doc(hidden)]
    type Apply<R: Rule, A: Node, Overhangs: Bool>: Node;
    #[doc(hidden)]
    type Status<R: Rule, A: Node, Overhangs: Bool>: Status;
    /// The first halves of the (tile, rest) pairs in a logical result `A`.
    #[doc(hidden)]
    type Tiles<A: Node>: Node;
    /// The second halves, and then the modes that the tiler did not reach.
    #[doc(hidden)]
    type Rests<A: Node>: Node;
    #[doc(hidden)]
    type UnzipStatus<A: Node>: Status;

    #[doc(hidden)]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault>;
    #[doc(hidden)]
    fn unzip<A: Node>(a: A) -> (Self::Tiles<A>, Self::Rests<A>);
}

/// The operation that applies the rule `R` at each leaf of a tiler.
pub struct ByMode<R>(R);

impl<R: Rule, T: Tiler> Operation<T> for ByMode<R> {
    type Grows = True;
    type Out<A: Node> = T::Apply<R, A, False>;
    type Status<A: Node> = T::Status<R, A, False>;

    #[inline]
    fn run<A: Node>(a: A, tiler: T) -> Result<Self::Out<A>, Fault> {
        tiler.apply::<R, A, False>(a)
    }
}

/// The items of a tiler that stands for one mode, whose result is a (tile, rest) pair.
macro_rules! one_mode {
    () => {
        type Width = U1;
        type Tiles<A: Node> = A::Head;
        type Rests<A: Node> = Second<A>;

        #[inline(always)]
        fn unzip<A: Node>(a: A) -> (A::Head, Second<A>) {
            (a.head(), a.tail().head())
        }
    };
}

#[diagnostic::do_not_recommend]
impl<S: Shape, D: Stride> Tiler for Layout<S, D> {
    type Apply<R: Rule, A: Node, Overhangs: Bool> = R::Out<A, S::Zip<D>, Overhangs>;
    type Status<R: Rule, A: Node, Overhangs: Bool> = R::Status<A, S::Zip<D>, Overhangs>;
    type UnzipStatus<A: Node> = Fine;
    one_mode!();

    #[inline]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault> {
        R::apply(a, self.node())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Extent> Tiler for E {
    type Apply<R: Rule, A: Node, Overhangs: Bool> = R::Out<A, Leaf<E, U1>, Overhangs>;
    type Status<R: Rule, A: Node, Overhangs: Bool> =
        Then<Require<FitsIsize<E>, cause::TooLarge>, R::Status<A, Leaf<E, U1>, Overhangs>>;
    type UnzipStatus<A: Node> = Fine;
    one_mode!();

    #[inline]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault> {
        R::apply(a, Layout::trusted(self, U1::NEW).validated()?.node())
    }
}

impl Sealed for RangeFull {}

/// In a zipped result, a plain mode under a wildcard is all tile. As in CuTe, a nested one must
/// already be a (tile, rest) pair.
#[diagnostic::do_not_recommend]
impl Tiler for RangeFull {
    type Apply<R: Rule, A: Node, Overhangs: Bool> = A;
    type Status<R: Rule, A: Node, Overhangs: Bool> = Fine;
    type UnzipStatus<A: Node> = Require<Or<A::IsLeaf, Equal<A::Rank, U2>>, cause::WildcardRank, A::Rank>;
    one_mode!();

    #[inline]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<A, Fault> {
        Ok(a)
    }
}

#[diagnostic::do_not_recommend]
impl Tiler for () {
    type Width = U0;
    type Apply<R: Rule, A: Node, Overhangs: Bool> = IfNode<R::KeepsRest, A::Modes, HNil>;
    type Status<R: Rule, A: Node, Overhangs: Bool> = Fine;
    type Tiles<A: Node> = HNil;
    type Rests<A: Node> = A;
    type UnzipStatus<A: Node> = Fine;

    #[inline]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault> {
        Ok(a.regroup())
    }

    #[inline(always)]
    fn unzip<A: Node>(a: A) -> (HNil, A) {
        (HNil, a)
    }
}

/// The list of what each tiler `$T` makes of its mode of `$A`, and then the modes left over. It is
/// spelled out, since a recursion over the tuple would add to the solver's depth for each mode.
macro_rules! applied {
    ($A:ty;) => { <() as Tiler>::Apply<R, $A, Overhangs> };
    ($A:ty; $T:ident $($Rest:ident)*) => { HCons<$T::Apply<R, Head<$A>, Overhangs>, applied!(Tail<$A>; $($Rest)*)> };
}

/// The first refusal among those modes.
macro_rules! statuses {
    ($A:ty; $T:ident) => { $T::Status<R, Head<$A>, Overhangs> };
    ($A:ty; $T:ident $($Rest:ident)+) => { Then<statuses!($A; $T), statuses!(Tail<$A>; $($Rest)+)> };
}

macro_rules! tuple_tiler {
    ($First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        tuple_tiler!($First $first, ($($Rest,)*), $($Rest $rest)*);
    };
    ($First:ident $first:ident, $Tail:ty, $($Rest:ident $rest:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$First: Tiler, $($Rest: Tiler),*> Tiler for ($First, $($Rest,)*) {
            type Width = Next<<$Tail as Tiler>::Width>;
            type Apply<R: Rule, A: Node, Overhangs: Bool> = applied!(A; $First $($Rest)*);
            type Status<R: Rule, A: Node, Overhangs: Bool> = Then<
                RefuseIf<Less<A::Rank, Self::Width>, cause::TooManyModes, Self::Width, A::Rank>,
                statuses!(A; $First $($Rest)*),
            >;
            type Tiles<A: Node> = HCons<$First::Tiles<A::Head>, <$Tail as Tiler>::Tiles<A::Tail>>;
            type Rests<A: Node> = HCons<$First::Rests<A::Head>, <$Tail as Tiler>::Rests<A::Tail>>;
            type UnzipStatus<A: Node> = Then<$First::UnzipStatus<A::Head>, <$Tail as Tiler>::UnzipStatus<A::Tail>>;

            #[inline]
            fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault> {
                let ($first, $($rest,)*) = self;
                let head = $first.apply::<R, _, Overhangs>(a.head())?;
                Ok(HCons { head, tail: ($($rest,)*).apply::<R, _, Overhangs>(a.tail())? })
            }

            #[inline(always)]
            fn unzip<A: Node>(a: A) -> (Self::Tiles<A>, Self::Rests<A>) {
                let ((tile, rest), (tiles, rests)) = ($First::unzip(a.head()), <$Tail>::unzip(a.tail()));
                (HCons { head: tile, tail: tiles }, HCons { head: rest, tail: rests })
            }
        }
    };
}

for_each_tuple!(tuple_tiler);

/// A tiler that may reach past the end of a layout: see [`overhang`].
#[derive(Clone, Copy, Debug)]
pub struct Overhang<T>(pub(crate) T);

/// Lets a composition or a divide reach past the end, by continuing the last mode as CuTe does.
///
/// The result has offsets that the layout has not, so views never take it: their
/// [`tiles`](crate::View::tiles) are clipped instead.
///
/// ```
/// # use strida::prelude::*;
/// let rounded_up = layout!(10:1).logical_divide(overhang(shape!(4)));
/// assert_eq!(rounded_up, layout!((4, 3):(1, 4)));
/// ```
#[inline]
pub const fn overhang<T: Tiler>(tiler: T) -> Overhang<T> {
    Overhang(tiler)
}

impl<T> Sealed for Overhang<T> {}

#[diagnostic::do_not_recommend]
impl<T: Tiler> Tiler for Overhang<T> {
    type Width = T::Width;
    type Apply<R: Rule, A: Node, Overhangs: Bool> = T::Apply<R, A, True>;
    type Status<R: Rule, A: Node, Overhangs: Bool> = T::Status<R, A, True>;
    type Tiles<A: Node> = T::Tiles<A>;
    type Rests<A: Node> = T::Rests<A>;
    type UnzipStatus<A: Node> = T::UnzipStatus<A>;

    #[inline]
    fn apply<R: Rule, A: Node, Overhangs: Bool>(self, a: A) -> Result<Self::Apply<R, A, Overhangs>, Fault> {
        self.0.apply::<R, A, True>(a)
    }

    #[inline(always)]
    fn unzip<A: Node>(a: A) -> (T::Tiles<A>, T::Rests<A>) {
        T::unzip(a)
    }
}
