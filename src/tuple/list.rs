//! Steps on frunk lists that several algorithms share.

use super::tree::Tuple;
use crate::meta::{Difference, False, HCons, HNil, Nat, Next, One, True, U0, U1, for_each_tuple};
use frunk::generic::Generic;
use frunk::hlist::HList;
use typenum::UInt;

/// A frunk list, whose length is a typenum integer.
pub trait List: HList {
    /// The count of elements.
    type Len: Nat;
    /// All but the first element, if there is one.
    type Rest: List;

    #[doc(hidden)]
    fn rest(self) -> Self::Rest;
}

impl List for HNil {
    type Len = U0;
    type Rest = HNil;

    #[inline]
    fn rest(self) -> HNil {
        HNil
    }
}

impl<H, T: List> List for HCons<H, T> {
    type Len = Next<T::Len>;
    type Rest = T;

    #[inline]
    fn rest(self) -> T {
        self.tail
    }
}

/// A list that has a first element.
#[diagnostic::on_unimplemented(message = "cannot take an element of an empty tuple")]
pub trait NonEmpty: List {
    /// The first element.
    type First;

    #[doc(hidden)]
    fn pop_first(self) -> (Self::First, Self::Rest);
}

#[diagnostic::do_not_recommend]
impl<H, T: List> NonEmpty for HCons<H, T> {
    type First = H;

    #[inline]
    fn pop_first(self) -> (H, T) {
        self.pop()
    }
}

/// A list that a native tuple can hold.
#[diagnostic::on_unimplemented(message = "cannot make a tuple of more than 12 elements")]
pub trait IntoTuple {
    /// That tuple.
    type Output: Tuple;

    #[doc(hidden)]
    fn into_tuple(self) -> Self::Output;
}

macro_rules! into_tuple {
    ($($T:ident $t:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T),*> IntoTuple for frunk::HList![$($T),*] {
            type Output = ($($T,)*);

            #[inline]
            fn into_tuple(self) -> Self::Output {
                Generic::from(self)
            }
        }
    };
}

into_tuple!();
for_each_tuple!(into_tuple);

/// Turns a list back into a tuple, or, if it did not come from one, into its only element.
#[diagnostic::on_unimplemented(message = "cannot reach this position: a bare leaf has only position 0")]
pub trait Rebuild<IsTuple> {
    /// The tuple or the element.
    type Output;

    #[doc(hidden)]
    fn rebuild(self) -> Self::Output;
}

impl<L: IntoTuple> Rebuild<True> for L {
    type Output = L::Output;

    #[inline]
    fn rebuild(self) -> L::Output {
        self.into_tuple()
    }
}

impl<X> Rebuild<False> for One<X> {
    type Output = X;

    #[inline]
    fn rebuild(self) -> X {
        self.head
    }
}

/// Cuts a list before position `N`.
#[diagnostic::on_unimplemented(
    message = "cannot reach this position: it is past the end of the tuple, or of the range"
)]
pub trait Split<N> {
    /// The first `N` elements.
    type Before: List;
    /// The others.
    type After: List;

    #[doc(hidden)]
    fn split(self) -> (Self::Before, Self::After);
}

impl<L: List> Split<U0> for L {
    type Before = HNil;
    type After = L;

    #[inline]
    fn split(self) -> (HNil, L) {
        (HNil, self)
    }
}

impl<H, T, U, B> Split<UInt<U, B>> for HCons<H, T>
where
    UInt<U, B>: Nat,
    T: Split<Difference<UInt<U, B>, U1>>,
{
    type Before = HCons<H, T::Before>;
    type After = T::After;

    #[inline]
    fn split(self) -> (Self::Before, T::After) {
        let (tail, after) = self.tail.split();
        (HCons { head: self.head, tail }, after)
    }
}

/// A static count of copies of `X`.
#[diagnostic::on_unimplemented(message = "cannot repeat this: it takes a static count, and a value that is `Clone`")]
pub trait Copies<X> {
    /// The list of the copies.
    type Output: List;

    #[doc(hidden)]
    fn copies(x: &X) -> Self::Output;
}

impl<X> Copies<X> for U0 {
    type Output = HNil;

    #[inline]
    fn copies(_: &X) -> HNil {
        HNil
    }
}

impl<X: Clone, U, B> Copies<X> for UInt<U, B>
where
    Self: Nat<Sub<U1, False>: Copies<X>>,
{
    type Output = HCons<X, <Difference<Self, U1> as Copies<X>>::Output>;

    #[inline]
    fn copies(x: &X) -> Self::Output {
        HCons { head: x.clone(), tail: Difference::<Self, U1>::copies(x) }
    }
}
