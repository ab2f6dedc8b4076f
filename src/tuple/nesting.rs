//! The algorithms that look through nesting: `front`, `back`, `unwrap` and `flatten`.

use super::list::{IntoTuple, List, NonEmpty, Rebuild, Split};
use super::tree::{Leaf, Len, Tree};
use crate::meta::{And, False, HCons, HNil, IsOne, Less, One, True, for_each_tuple};
use core::ops::Add;
use frunk::traits::IntoReverse;
use typenum::{U11, U12};

/// Declares a walk down a tree, with its case for having arrived.
macro_rules! walk {
    ($(#[$meta:meta])* $Trait:ident::$method:ident) => {
        $(#[$meta])*
        pub trait $Trait<GoesOn> {
            /// Where the walk ends.
            type Output;

            #[doc(hidden)]
            fn $method(self) -> Self::Output;
        }

        impl<T> $Trait<False> for T {
            type Output = T;

            #[inline]
            fn $method(self) -> T {
                self
            }
        }
    };
}

walk! {
    /// The bound of [`front`]. The walk goes on while it is at a tuple.
    Front::front
}

impl<T: Tree<Items: NonEmpty<First = H>>, H: Tree + Front<H::IsTuple, Output = O>, O> Front<True> for T {
    type Output = O;

    #[inline]
    fn front(self) -> O {
        self.items().pop_first().0.front()
    }
}

/// The first leaf, or a bare leaf itself. An empty tuple on the way does not compile.
///
/// ```
/// # use strida::tuple::front;
/// assert_eq!(front((('a', "b"), true)), 'a');
/// ```
#[inline]
pub fn front<T: Tree<IsTuple = K> + Front<K, Output = O>, K, O>(tuple: T) -> O {
    tuple.front()
}

walk! {
    /// The bound of [`back`]. The walk goes on while it is at a tuple.
    Back::back
}

impl<T, H: Tree + Back<H::IsTuple, Output = O>, O> Back<True> for T
where
    T: Tree<Items: IntoReverse<Output: NonEmpty<First = H>>>,
{
    type Output = O;

    #[inline]
    fn back(self) -> O {
        self.items().into_reverse().pop_first().0.back()
    }
}

/// The last leaf, or a bare leaf itself. An empty tuple on the way does not compile.
///
/// ```
/// # use strida::tuple::back;
/// assert_eq!(back((true, ('a', "b"))), "b");
/// ```
#[inline]
pub fn back<T: Tree<IsTuple = K> + Back<K, Output = O>, K, O>(tuple: T) -> O {
    tuple.back()
}

walk! {
    /// The bound of [`unwrap`]. The walk goes on while it is at a tuple of one element.
    Unwrap::unwrapped
}

type IsSingle<T> = And<<T as Tree>::IsTuple, IsOne<Len<T>>>;

impl<T: Tree + Unwrap<IsSingle<T>, Output = O>, O> Unwrap<True> for (T,) {
    type Output = O;

    #[inline]
    fn unwrapped(self) -> O {
        self.0.unwrapped()
    }
}

/// Takes off tuples of one element, until a leaf or a tuple of another length is left.
///
/// ```
/// # use strida::tuple::unwrap;
/// assert_eq!(unwrap(((('a', ('b',)),),)), ('a', ('b',)));
/// ```
#[inline]
pub fn unwrap<T: Tree + Unwrap<IsSingle<T>, Output = O>, O>(tuple: T) -> O {
    tuple.unwrapped()
}

/// A tree whose leaves can be listed. `Done` is a parameter of the type and not of the trait, since a
/// bound for each partial result takes the solver exponential time.
#[diagnostic::on_unimplemented(
    message = "cannot flatten `{Self}`: it is not a leaf, nor a tuple of up to 12 elements",
    note = "implement `strida::tuple::Leaf` for a type of your own, or pass a reference to it"
)]
pub trait Leaves {
    /// Its leaves, and then the list `Done`.
    type Before<Done: List>: List;

    fn leaves<Done: List>(self, done: Done) -> Self::Before<Done>;
}

#[diagnostic::do_not_recommend]
impl<L: Leaf> Leaves for L {
    type Before<Done: List> = HCons<L, Done>;

    #[inline]
    fn leaves<Done: List>(self, done: Done) -> HCons<L, Done> {
        done.prepend(self)
    }
}

impl Leaves for () {
    type Before<Done: List> = Done;

    #[inline]
    fn leaves<Done: List>(self, done: Done) -> Done {
        done
    }
}

macro_rules! leaves {
    ($First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        impl<$First: Leaves, $($Rest: Leaves),*> Leaves for ($First, $($Rest,)*) {
            type Before<Done: List> = $First::Before<<($($Rest,)*) as Leaves>::Before<Done>>;

            #[inline]
            fn leaves<Done: List>(self, done: Done) -> Self::Before<Done> {
                let ($first, $($rest,)*) = self;
                $first.leaves(($($rest,)*).leaves(done))
            }
        }
    };
}

for_each_tuple!(leaves);

/// Shortens a list that is `TooLong` for a tuple, by nesting its tail in the twelfth element.
pub trait Spill<TooLong> {
    type Output;

    fn spill(self) -> Self::Output;
}

type TooLong<L> = Less<U12, <L as List>::Len>;

impl<L> Spill<False> for L {
    type Output = L;

    #[inline]
    fn spill(self) -> L {
        self
    }
}

impl<L, After, Tail: IntoTuple, O> Spill<True> for L
where
    L: Split<U11, Before: Add<One<Tail::Output>, Output = O>, After = After>,
    After: List + Spill<TooLong<After>, Output = Tail>,
{
    type Output = O;

    #[inline]
    fn spill(self) -> O {
        let (before, after) = self.split();
        before + HCons { head: after.spill().into_tuple(), tail: HNil }
    }
}

/// The bound of [`flatten`] and [`flatten_to_tuple`].
pub trait Flatten {
    /// The list of the leaves, with the tail nested if there are more than 12.
    type Output;

    #[doc(hidden)]
    fn flat(self) -> Self::Output;
}

impl<T: Leaves<Before<HNil> = L>, L: List + Spill<TooLong<L>, Output = O>, O> Flatten for T {
    type Output = O;

    #[inline]
    fn flat(self) -> O {
        self.leaves(HNil).spill()
    }
}

/// The tuple of the leaves. Past 12, its last element holds the rest. A bare leaf stays as it is.
///
/// ```
/// # use strida::tuple::flatten;
/// assert_eq!(flatten((('a', ()), ("b", (true,)))), ('a', "b", true));
/// ```
#[inline]
pub fn flatten<T: Tree<IsTuple = K> + Flatten<Output = L>, K, L: Rebuild<K, Output = O>, O>(tuple: T) -> O {
    tuple.flat().rebuild()
}

/// [`flatten`], but a bare leaf becomes a tuple of one.
///
/// ```
/// # use strida::tuple::flatten_to_tuple;
/// assert_eq!(flatten_to_tuple('a'), ('a',));
/// ```
#[inline]
pub fn flatten_to_tuple<T: Flatten<Output = L>, L: IntoTuple<Output = O>, O>(tuple: T) -> O {
    tuple.flat().into_tuple()
}
