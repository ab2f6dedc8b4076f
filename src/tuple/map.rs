//! Calling a function on each row of a list, or on each leaf below it.
//!
//! frunk's own `map` takes no function that is both generic and has state.

use super::func::Func;
use super::list::{IntoTuple, NonEmpty};
use super::rows::Rows;
use super::tree::{Tree, Tuple};
use crate::meta::{False, HCons, HNil, True};
use core::ops::Add;

/// A list of argument tuples, each of which `F` takes.
pub trait Map<F> {
    /// The list of the results.
    type Output;

    #[doc(hidden)]
    fn map_each(self, f: &mut F) -> Self::Output;
}

impl<F> Map<F> for HNil {
    type Output = HNil;

    #[inline]
    fn map_each(self, _: &mut F) -> HNil {
        HNil
    }
}

impl<F: Func<H>, H, T: Map<F>> Map<F> for HCons<H, T> {
    type Output = HCons<F::Output, T::Output>;

    #[inline]
    fn map_each(self, f: &mut F) -> Self::Output {
        HCons { head: f.call(self.head), tail: self.tail.map_each(f) }
    }
}

/// A function that takes every leaf of the arguments `Args`.
///
/// The function is `Self` so that the solver waits for its type. Walking a deep tuple while it is
/// unknown takes exponential time.
pub trait OverLeaves<Args, IsTuple> {
    /// The results, nested as the first argument is.
    type Output;

    #[doc(hidden)]
    fn over_leaves(&mut self, args: Args) -> Self::Output;
}

impl<F, Args: MapLeaves<F, IsTuple>, IsTuple> OverLeaves<Args, IsTuple> for F {
    type Output = Args::Output;

    #[inline]
    fn over_leaves(&mut self, args: Args) -> Args::Output {
        args.map_leaves(self)
    }
}

/// Arguments that go to `F` if the first is a leaf, and are split into [`Rows`] if it is a tuple.
pub trait MapLeaves<F, IsTuple> {
    type Output;

    fn map_leaves(self, f: &mut F) -> Self::Output;
}

impl<F: Func<Args>, Args> MapLeaves<F, False> for Args {
    type Output = F::Output;

    #[inline]
    fn map_leaves(self, f: &mut F) -> F::Output {
        f.call(self)
    }
}

impl<F, Args: Rows<Output: Descend<F, Output: IntoTuple>>> MapLeaves<F, True> for Args {
    type Output = <<Args::Output as Descend<F>>::Output as IntoTuple>::Output;

    #[inline]
    fn map_leaves(self, f: &mut F) -> Self::Output {
        self.rows().descend(f).into_tuple()
    }
}

/// Whether the first of the arguments `Args` is a tuple.
type Nests<Args> = <<<Args as Tree>::Items as NonEmpty>::First as Tree>::IsTuple;

/// [`MapLeaves`] on each row of a list.
pub trait Descend<F> {
    type Output;

    fn descend(self, f: &mut F) -> Self::Output;
}

impl<F> Descend<F> for HNil {
    type Output = HNil;

    #[inline]
    fn descend(self, _: &mut F) -> HNil {
        HNil
    }
}

impl<F, H: Tuple<Items: NonEmpty<First: Tree>> + MapLeaves<F, Nests<H>>, T: Descend<F>> Descend<F> for HCons<H, T> {
    type Output = HCons<H::Output, T::Output>;

    #[inline]
    fn descend(self, f: &mut F) -> Self::Output {
        HCons { head: self.head.map_leaves(f), tail: self.tail.descend(f) }
    }
}

/// A list of tuples.
pub trait Concat {
    /// The list of all their elements.
    type Output;

    #[doc(hidden)]
    fn concat(self) -> Self::Output;
}

impl Concat for HNil {
    type Output = HNil;

    #[inline]
    fn concat(self) -> HNil {
        HNil
    }
}

impl<H: Tuple<Items: Add<T::Output, Output = O>>, T: Concat, O> Concat for HCons<H, T> {
    type Output = O;

    #[inline]
    fn concat(self) -> O {
        self.head.items() + self.tail.concat()
    }
}
