//! The algorithms that add, drop or regroup elements by position.
//!
//! A position or a count is a static integer, as `shape!` or `find` gives one.

use super::list::{Copies, IntoTuple, List, NonEmpty, Rebuild};
use super::splice::{Enclose, Pad, Span, Splice};
use super::tree::{Len, Tree, Tuple};
use crate::meta::{False, HCons, HNil, IsOne, Last, Nat, Not, One, Or, True, U0};
use core::ops::Add;

#[inline]
fn one<X>(x: X) -> One<X> {
    HCons { head: x, tail: HNil }
}

/// The tuple of the elements `begin..end`, given as `shape!(begin, end)`. An `end` of -1 means the
/// length. A bare leaf is the only element.
///
/// ```
/// # use strida::{shape, tuple::take};
/// assert_eq!(take((1, 'a', "b", true), shape!(1, 3)), ('a', "b"));
/// assert_eq!(take((1, 'a', "b", true), shape!(2, -1)), ("b", true));
/// ```
#[inline]
pub fn take<T: Tree<Items = L>, R, L, Within, O>(tuple: T, _range: R) -> O
where
    L: Span<R, Within = Within>,
    Within: IntoTuple<Output = O>,
{
    tuple.items().span().1.into_tuple()
}

/// Nests the elements that [`take`] would take into one. An empty range adds no element.
///
/// ```
/// # use strida::{shape, tuple::group};
/// assert_eq!(group((1, 'a', "b", true), shape!(1, 3)), (1, ('a', "b"), true));
/// ```
#[inline]
pub fn group<T: Tree<Items = L>, R, L, Before, Within, After, Rest, M, O>(tuple: T, _range: R) -> O
where
    L: Span<R, Before = Before, Within = Within, After = After>,
    Within: Enclose<After, Output = Rest>,
    Before: Add<Rest, Output = M>,
    M: IntoTuple<Output = O>,
{
    let (before, within, after) = tuple.items().span();
    (before + within.enclose(after)).into_tuple()
}

/// Puts `x` before the element at `position`, or last if that is the length. A bare leaf does not
/// compile.
///
/// ```
/// # use strida::{shape, tuple::insert};
/// assert_eq!(insert((1, 'a'), shape!(1), "x"), (1, "x", 'a'));
/// ```
#[inline]
pub fn insert<T: Tuple<Items = L>, N, X, L, M, O>(tuple: T, _position: N, x: X) -> O
where
    L: Splice<N, One<X>, False, Output = M>,
    M: IntoTuple<Output = O>,
{
    tuple.items().splice(one(x)).into_tuple()
}

/// Drops the element at `position`. As in CuTe, the length is a position too, with nothing to drop:
/// it is what a [`find`](super::find) that fails gives. A bare leaf does not compile.
///
/// ```
/// # use strida::{shape, tuple::remove};
/// assert_eq!(remove((1, 'a', "b"), shape!(1)), (1, "b"));
/// ```
#[inline]
pub fn remove<T: Tuple<Items = L>, N, L, M, O>(tuple: T, _position: N) -> O
where
    L: Splice<N, HNil, True, Output = M>,
    M: IntoTuple<Output = O>,
{
    tuple.items().splice(HNil).into_tuple()
}

/// Puts `x` in place of the element at `position`, or as in CuTe, last if that is the length. A bare
/// leaf has only position 0, and becomes `x`.
///
/// ```
/// # use strida::{shape, tuple::replace};
/// assert_eq!(replace((1, 'a', "b"), shape!(1), true), (1, true, "b"));
/// ```
#[inline]
pub fn replace<T: Tree<IsTuple = K, Items = L>, N, X, K, L, M, O>(tuple: T, _position: N, x: X) -> O
where
    L: Splice<N, One<X>, True, Output = M>,
    M: Rebuild<K, Output = O>,
{
    tuple.items().splice(one(x)).rebuild()
}

/// [`replace`] at position 0.
///
/// ```
/// # use strida::tuple::replace_front;
/// assert_eq!(replace_front(((1, 2), 'a'), "x"), ("x", 'a'));
/// ```
#[inline]
pub fn replace_front<T: Tree<IsTuple = K, Items = L>, X, K, L, M, O>(tuple: T, x: X) -> O
where
    L: Splice<U0, One<X>, True, Output = M>,
    M: Rebuild<K, Output = O>,
{
    replace(tuple, U0::NEW, x)
}

/// [`replace`] at the last position. An empty tuple does not compile.
///
/// ```
/// # use strida::tuple::replace_back;
/// assert_eq!(replace_back(('a', (1, 2)), "x"), ('a', "x"));
/// ```
#[inline]
pub fn replace_back<T: Tree<IsTuple = K, Items = L>, X, K, L, M, O>(tuple: T, x: X) -> O
where
    L: NonEmpty + Splice<Last<<L as List>::Len>, One<X>, True, Output = M>,
    M: Rebuild<K, Output = O>,
{
    tuple.items().splice(one(x)).rebuild()
}

/// The tuple of `count` clones of `x`, but a bare `x` for a count of 1.
///
/// ```
/// # use strida::{shape, tuple::repeat};
/// assert_eq!(repeat(shape!(3), 'x'), ('x', 'x', 'x'));
/// assert_eq!(repeat(shape!(1), 'x'), 'x');
/// ```
#[inline]
pub fn repeat<N: Nat + Copies<X, Output = L>, X, L: Rebuild<Not<IsOne<N>>, Output = O>, O>(_count: N, x: X) -> O {
    N::copies(&x).rebuild()
}

/// The tuple with `x` as one more element at the end. A bare leaf is the only element.
///
/// ```
/// # use strida::tuple::append;
/// assert_eq!(append((1, 'a'), "x"), (1, 'a', "x"));
/// ```
#[inline]
pub fn append<T: Tree<Items = L>, X, L, M, O>(tuple: T, x: X) -> O
where
    L: Add<One<X>, Output = M>,
    M: IntoTuple<Output = O>,
{
    (tuple.items() + one(x)).into_tuple()
}

/// The tuple with `x` as one more element at the start. A bare leaf is the only element.
///
/// ```
/// # use strida::tuple::prepend;
/// assert_eq!(prepend((1, 'a'), "x"), ("x", 1, 'a'));
/// ```
#[inline]
pub fn prepend<T: Tree<Items = L>, X, L, O>(tuple: T, x: X) -> O
where
    HCons<X, L>: IntoTuple<Output = O>,
{
    HCons { head: x, tail: tuple.items() }.into_tuple()
}

/// Whether `T` is a tuple once it has `Rank` elements.
type IsTupleAt<T, Rank> = Or<<T as Tree>::IsTuple, Not<IsOne<Rank>>>;

/// Appends clones of `x` until there are `rank` elements. A bare leaf stays bare at rank 1.
///
/// ```
/// # use strida::{shape, tuple::append_to_rank};
/// assert_eq!(append_to_rank((4, 8), shape!(4), 1), (4, 8, 1, 1));
/// ```
#[inline]
pub fn append_to_rank<T: Tree, N: Nat, X, P, M, O>(tuple: T, _rank: N, x: X) -> O
where
    Len<T>: Pad<N, X, Output = P>,
    T::Items: Add<P, Output = M>,
    M: Rebuild<IsTupleAt<T, N>, Output = O>,
{
    (tuple.items() + Len::<T>::padding(&x)).rebuild()
}

/// [`append_to_rank`], with the clones at the start.
///
/// ```
/// # use strida::{shape, tuple::prepend_to_rank};
/// assert_eq!(prepend_to_rank((4, 8), shape!(4), 1), (1, 1, 4, 8));
/// ```
#[inline]
pub fn prepend_to_rank<T: Tree, N: Nat, X, P, M, O>(tuple: T, _rank: N, x: X) -> O
where
    Len<T>: Pad<N, X, Output = P>,
    P: Add<T::Items, Output = M>,
    M: Rebuild<IsTupleAt<T, N>, Output = O>,
{
    (Len::<T>::padding(&x) + tuple.items()).rebuild()
}
