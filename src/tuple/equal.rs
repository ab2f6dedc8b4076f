//! Equality of nested tuples of integers, with a static answer where the types decide it.

use super::tree::Tree;
use super::truth::{Both, Truth};
use crate::meta::{Abs, BothKnown, False, HCons, HNil, Int, Nat, SameStride, True};
use typenum::{NInt, NonZero};

/// An integer leaf.
#[diagnostic::on_unimplemented(
    message = "cannot find or compare `{Self}`: it is not an integer",
    note = "`find_if` takes a predicate on elements of any type"
)]
pub trait Number {
    /// The static number, or any run-time type.
    type Int: Int;

    fn wide(self) -> i128;
}

#[diagnostic::do_not_recommend]
impl<N: Nat> Number for N {
    type Int = N;

    #[inline]
    fn wide(self) -> i128 {
        N::VALUE as i128
    }
}

#[diagnostic::do_not_recommend]
impl<N: Nat + NonZero> Number for NInt<N> {
    type Int = Self;

    #[inline]
    fn wide(self) -> i128 {
        -(N::VALUE as i128)
    }
}

macro_rules! numbers {
    ($($Type:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Number for $Type {
            type Int = isize;

            #[inline]
            fn wide(self) -> i128 {
                self as i128
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// The type of a comparison, given whether both sides are static.
pub trait Certainty {
    type Answer<Same: Truth>: Truth;
}

impl Certainty for True {
    type Answer<Same: Truth> = Same;
}

impl Certainty for False {
    type Answer<Same: Truth> = bool;
}

/// Compares with `X`. `Kinds` says of each side whether it is a tuple.
pub trait Equals<X, Kinds> {
    type Output: Truth;

    fn equals(self, x: X) -> bool;
}

pub type Kinds<A, B> = (<A as Tree>::IsTuple, <B as Tree>::IsTuple);

impl<A: Number, B: Number> Equals<B, (False, False)> for A
where
    BothKnown<Abs<A::Int>, Abs<B::Int>>: Certainty,
    SameStride<A::Int, B::Int>: Truth,
{
    type Output = <BothKnown<Abs<A::Int>, Abs<B::Int>> as Certainty>::Answer<SameStride<A::Int, B::Int>>;

    #[inline]
    fn equals(self, b: B) -> bool {
        self.wide() == b.wide()
    }
}

/// Stands for [`Kinds`] where both sides are the lists of the elements still to compare.
pub struct Lists;

impl<A: Tree<Items: Equals<B::Items, Lists>>, B: Tree> Equals<B, (True, True)> for A {
    type Output = <A::Items as Equals<B::Items, Lists>>::Output;

    #[inline]
    fn equals(self, b: B) -> bool {
        self.items().equals(b.items())
    }
}

impl<A, As, B: Tree, Bs> Equals<HCons<B, Bs>, Lists> for HCons<A, As>
where
    A: Tree + Equals<B, Kinds<A, B>>,
    As: Equals<Bs, Lists>,
{
    type Output = Both<A::Output, As::Output>;

    #[inline]
    fn equals(self, b: HCons<B, Bs>) -> bool {
        self.head.equals(b.head) && self.tail.equals(b.tail)
    }
}

/// The cases that nesting alone decides.
macro_rules! decided {
    ($([$($T:ident),*] $A:ty, $B:ty, $Kinds:ty => $Answer:ty;)*) => {$(
        impl<$($T),*> Equals<$B, $Kinds> for $A {
            type Output = $Answer;

            #[inline]
            fn equals(self, _: $B) -> bool {
                <$Answer>::new().holds()
            }
        }
    )*};
}

decided! {
    [A, B] A, B, (True, False) => False;
    [A, B] A, B, (False, True) => False;
    [] HNil, HNil, Lists => True;
    [H, T] HNil, HCons<H, T>, Lists => False;
    [H, T] HCons<H, T>, HNil, Lists => False;
}
