//! Folds and scans. The running value may change its type at each step.

use super::func::Func;
use super::list::{IntoTuple, NonEmpty};
use super::tree::{Tree, Tuple};
use crate::meta::{HCons, HNil, One};

/// A list that `F` folds, starting from a `V`.
pub trait Fold<V, F> {
    /// The last value.
    type Output;

    #[doc(hidden)]
    fn fold(self, value: V, f: &mut F) -> Self::Output;
}

impl<V, F> Fold<V, F> for HNil {
    type Output = V;

    #[inline]
    fn fold(self, value: V, _: &mut F) -> V {
        value
    }
}

impl<V, F: Func<(V, H)>, H, T: Fold<F::Output, F>> Fold<V, F> for HCons<H, T> {
    type Output = T::Output;

    #[inline]
    fn fold(self, value: V, f: &mut F) -> T::Output {
        self.tail.fold(f.call((value, self.head)), f)
    }
}

/// `f(…f(f(start, t0), t1)…, tn)`. A bare leaf is the only element.
///
/// ```
/// # use strida::tuple::{fold, func};
/// let nest = func!(for[V, T] |v: V, x: T| -> (V, T) { (v, x) });
/// assert_eq!(fold(('a', "b"), 0, nest), ((0, 'a'), "b"));
/// ```
#[inline]
pub fn fold<T: Tree<Items = L>, V, F, L: Fold<V, F, Output = O>, O>(tuple: T, start: V, mut f: F) -> O {
    tuple.items().fold(start, &mut f)
}

/// [`fold`], starting from the first element. A bare leaf stays as it is, and an empty tuple does
/// not compile.
///
/// ```
/// # use strida::tuple::fold_first;
/// assert_eq!(fold_first((3, 9, 4), u8::max), 9);
/// ```
#[inline]
pub fn fold_first<T: Tree<Items = L>, F, L, V, Rest, O>(tuple: T, mut f: F) -> O
where
    L: NonEmpty<First = V, Rest = Rest>,
    Rest: Fold<V, F, Output = O>,
{
    let (first, rest) = tuple.items().pop_first();
    rest.fold(first, &mut f)
}

/// A list that [`iscan`] takes.
pub trait InclusiveScan<V, F> {
    /// The list of the values after each element.
    type Output;

    #[doc(hidden)]
    fn iscan(self, value: V, f: &mut F) -> Self::Output;
}

impl<V, F> InclusiveScan<V, F> for HNil {
    type Output = HNil;

    #[inline]
    fn iscan(self, _: V, _: &mut F) -> HNil {
        HNil
    }
}

impl<V, F: Func<(V, H), Output: Clone>, H, T: InclusiveScan<F::Output, F>> InclusiveScan<V, F> for HCons<H, T> {
    type Output = HCons<F::Output, T::Output>;

    #[inline]
    fn iscan(self, value: V, f: &mut F) -> Self::Output {
        let next = f.call((value, self.head));
        HCons { head: next.clone(), tail: self.tail.iscan(next, f) }
    }
}

/// The value of a [`fold`] after each element. A bare leaf does not compile.
///
/// ```
/// # use strida::tuple::iscan;
/// assert_eq!(iscan((2, 3, 4), 1, |a: u8, b: u8| a * b), (2, 6, 24));
/// ```
#[inline]
pub fn iscan<T: Tuple<Items = L>, V, F, L, M, O>(tuple: T, start: V, mut f: F) -> O
where
    L: InclusiveScan<V, F, Output = M>,
    M: IntoTuple<Output = O>,
{
    tuple.items().iscan(start, &mut f).into_tuple()
}

/// A list that [`escan`] takes.
pub trait ExclusiveScan<V, F> {
    /// The list of the values before each element.
    type Output;

    #[doc(hidden)]
    fn escan(self, value: V, f: &mut F) -> Self::Output;
}

impl<V, F> ExclusiveScan<V, F> for HNil {
    type Output = HNil;

    #[inline]
    fn escan(self, _: V, _: &mut F) -> HNil {
        HNil
    }
}

impl<V, F, Last> ExclusiveScan<V, F> for One<Last> {
    type Output = One<V>;

    #[inline]
    fn escan(self, value: V, _: &mut F) -> One<V> {
        HCons { head: value, tail: HNil }
    }
}

impl<V: Clone, F: Func<(V, H)>, H, Next, T> ExclusiveScan<V, F> for HCons<H, HCons<Next, T>>
where
    HCons<Next, T>: ExclusiveScan<F::Output, F>,
{
    type Output = HCons<V, <HCons<Next, T> as ExclusiveScan<F::Output, F>>::Output>;

    #[inline]
    fn escan(self, value: V, f: &mut F) -> Self::Output {
        HCons { head: value.clone(), tail: self.tail.escan(f.call((value, self.head)), f) }
    }
}

/// The value of a [`fold`] before each element, so `f` never sees the last. A bare leaf does not
/// compile.
///
/// ```
/// # use strida::tuple::escan;
/// assert_eq!(escan((2, 3, 4), 1, |a: u8, b: u8| a * b), (1, 2, 6));
/// ```
#[inline]
pub fn escan<T: Tuple<Items = L>, V, F, L, M, O>(tuple: T, start: V, mut f: F) -> O
where
    L: ExclusiveScan<V, F, Output = M>,
    M: IntoTuple<Output = O>,
{
    tuple.items().escan(start, &mut f).into_tuple()
}
