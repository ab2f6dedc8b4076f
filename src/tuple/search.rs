//! The algorithms that ask a predicate about each element.
//!
//! As in CuTe, the predicate sees every element, also after the answer is known.

use super::equal::{Equals, Kinds};
use super::func::Func;
use super::map::Map;
use super::rows::Rows;
use super::tree::Tree;
use super::truth::{Truth, Truths};
use crate::meta::Extent;
use frunk::hlist::HList;

/// The position of the first element for which `f` holds, or the length if there is none. A bare
/// leaf is the only element.
///
/// `f` returns typenum's `B0` or `B1`, or a `bool`. The position is static, unless a `bool` comes
/// before the first `B1`.
///
/// ```
/// # use strida::{shape, tuple::{find_if, func}, typenum::{B0, B1}};
/// let is_char = func!(|_: char| -> B1 { B1 }, |_: &str| -> B0 { B0 });
/// assert_eq!(find_if(("a", 'b', 'c'), is_char), shape!(1));
/// assert_eq!(find_if(('a', 'b', 'C'), char::is_uppercase), 2);
/// ```
#[inline]
pub fn find_if<T, F, R, M, O: Extent>(tuple: T, mut f: F) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Truths<First = O> + HList,
{
    O::from_value((tuple,).rows().map_each(&mut f).position(true).unwrap_or(M::LEN))
}

/// The predicate of [`find`]: whether an element equals `X`.
pub struct Is<X>(X);

impl<T: Tree + Equals<X, Kinds<T, X>>, X: Tree + Clone> Func<(T,)> for Is<X> {
    type Output = T::Output;

    #[inline]
    fn call(&mut self, (element,): (T,)) -> T::Output {
        Truth::from_value(element.equals(self.0.clone()))
    }
}

/// [`find_if`] for an element equal to `x`. Both are integers, static or not, or tuples of them.
///
/// ```
/// # use strida::{shape, tuple::find};
/// assert_eq!(find(shape!(4, (2, 3), 2), shape!(2)), shape!(2));
/// assert_eq!(find((7_usize, shape!(2)), shape!(2)), 1);
/// ```
#[inline]
pub fn find<T, X, R, M, O: Extent>(tuple: T, x: X) -> O
where
    (T,): Rows<Output = R>,
    R: Map<Is<X>, Output = M>,
    M: Truths<First = O> + HList,
{
    find_if(tuple, Is(x))
}

/// Whether `f` holds for some element, or for a bare leaf. The answer is `B1` if `f` gives one,
/// `B0` if it gives nothing else, and otherwise a `bool`.
///
/// ```
/// # use strida::tuple::any_of;
/// assert!(any_of(('a', 'B'), char::is_uppercase));
/// ```
#[inline]
pub fn any_of<T, F, R, M, O: Truth>(tuple: T, mut f: F) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Truths<Any = O>,
{
    O::from_value((tuple,).rows().map_each(&mut f).position(true).is_some())
}

/// Whether `f` holds for every element, or for a bare leaf. The answer is `B0` if `f` gives one,
/// `B1` if it gives nothing else, and otherwise a `bool`.
///
/// ```
/// # use strida::tuple::all_of;
/// assert!(!all_of(('a', 'B'), char::is_uppercase));
/// ```
#[inline]
pub fn all_of<T, F, R, M, O: Truth>(tuple: T, mut f: F) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Truths<All = O>,
{
    O::from_value((tuple,).rows().map_each(&mut f).position(false).is_none())
}

/// The opposite of [`any_of`].
///
/// ```
/// # use strida::tuple::none_of;
/// assert!(none_of(('a', 'b'), char::is_uppercase));
/// ```
#[inline]
pub fn none_of<T, F, R, M, O: Truth>(tuple: T, mut f: F) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Truths<Any: Truth<Not = O>>,
{
    O::from_value((tuple,).rows().map_each(&mut f).position(true).is_none())
}
