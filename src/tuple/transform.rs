//! The algorithms that call a function on each element, or on each leaf.

use super::func::Func;
use super::list::{IntoTuple, Rebuild};
use super::map::{Concat, Map, OverLeaves};
use super::rows::Rows;
use super::tree::{Leaf, Tree, Tuple};

/// Calls `f` with the elements of `tuple` as its arguments. A bare leaf does not compile.
///
/// ```
/// # use strida::tuple::apply;
/// assert_eq!(apply(("ab", 2), str::repeat), "abab");
/// ```
#[inline]
pub fn apply<T: Tuple, F: Func<T, Output = O>, O>(tuple: T, mut f: F) -> O {
    f.call(tuple)
}

/// The tuple of `f` of each element. A bare leaf gives a bare result.
///
/// ```
/// # use strida::tuple::{func, transform};
/// let wrap = func!(for[T] |x: T| -> Option<T> { Some(x) });
/// assert_eq!(transform((1, ('a', "b")), wrap), (Some(1), Some(('a', "b"))));
/// ```
#[inline]
pub fn transform<T, F, K, R, M, O>(tuple: T, mut f: F) -> O
where
    (T,): Rows<IsTuple = K, Output = R>,
    R: Map<F, Output = M>,
    M: Rebuild<K, Output = O>,
{
    (tuple,).rows().map_each(&mut f).rebuild()
}

/// [`transform`] over two tuples of one length. If `a` is a bare leaf, `f` gets the whole of `b`.
///
/// ```
/// # use strida::tuple::transform2;
/// assert_eq!(transform2((1, 5), (4, 2), u8::max), (4, 5));
/// ```
///
/// ```compile_fail,E0277
/// // cannot pair up tuples of different lengths: 2 and 3
/// strida::tuple::transform2((1, 5), (4, 2, 3), u8::max);
/// ```
#[inline]
pub fn transform2<A, B, F, K, R, M, O>(a: A, b: B, mut f: F) -> O
where
    (A, B): Rows<IsTuple = K, Output = R>,
    R: Map<F, Output = M>,
    M: Rebuild<K, Output = O>,
{
    (a, b).rows().map_each(&mut f).rebuild()
}

/// [`transform2`] over three tuples.
///
/// ```
/// # use strida::tuple::transform3;
/// assert_eq!(transform3((1, 9), (2, 2), (5, 5), u8::clamp), (2, 5));
/// ```
#[inline]
pub fn transform3<A, B, C, F, K, R, M, O>(a: A, b: B, c: C, mut f: F) -> O
where
    (A, B, C): Rows<IsTuple = K, Output = R>,
    R: Map<F, Output = M>,
    M: Rebuild<K, Output = O>,
{
    (a, b, c).rows().map_each(&mut f).rebuild()
}

/// Calls `g` with `f` of each element as its arguments. A bare leaf gives one argument.
///
/// ```
/// # use strida::tuple::transform_apply;
/// assert_eq!(transform_apply(("one", "three"), str::len, usize::max), 5);
/// ```
#[inline]
pub fn transform_apply<T, F, G, R, M, Args, O>(tuple: T, mut f: F, mut g: G) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: IntoTuple<Output = Args>,
    G: Func<Args, Output = O>,
{
    g.call((tuple,).rows().map_each(&mut f).into_tuple())
}

/// [`transform_apply`] over two tuples, paired as in [`transform2`].
///
/// ```
/// # use strida::tuple::transform_apply2;
/// assert_eq!(transform_apply2((1, 5), (4, 2), u8::max, u8::min), 4);
/// ```
#[inline]
pub fn transform_apply2<A, B, F, G, R, M, Args, O>(a: A, b: B, mut f: F, mut g: G) -> O
where
    (A, B): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: IntoTuple<Output = Args>,
    G: Func<Args, Output = O>,
{
    g.call((a, b).rows().map_each(&mut f).into_tuple())
}

/// [`transform_apply2`] over three tuples.
///
/// ```
/// # use strida::tuple::transform_apply3;
/// assert_eq!(transform_apply3((1, 9), (2, 2), (5, 5), u8::clamp, u8::abs_diff), 3);
/// ```
#[inline]
pub fn transform_apply3<A, B, C, F, G, R, M, Args, O>(a: A, b: B, c: C, mut f: F, mut g: G) -> O
where
    (A, B, C): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: IntoTuple<Output = Args>,
    G: Func<Args, Output = O>,
{
    g.call((a, b, c).rows().map_each(&mut f).into_tuple())
}

/// Joins the tuples that `f` returns for each element, so that `()` drops one. A bare leaf is the
/// only element.
///
/// ```
/// # use strida::tuple::{filter_tuple, func};
/// let numbers = func!(|n: u8| -> (u8,) { (n,) }, |_: char| {});
/// assert_eq!(filter_tuple((1_u8, 'a', 2_u8), numbers), (1, 2));
/// ```
#[inline]
pub fn filter_tuple<T, F, R, M, L, O>(tuple: T, mut f: F) -> O
where
    (T,): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Concat<Output = L>,
    L: IntoTuple<Output = O>,
{
    (tuple,).rows().map_each(&mut f).concat().into_tuple()
}

/// [`filter_tuple`] over two tuples, paired as in [`transform2`].
///
/// ```
/// # use strida::tuple::filter_tuple2;
/// assert_eq!(filter_tuple2((1, 2), ('a', 'b'), |n: u8, c: char| (n, c)), (1, 'a', 2, 'b'));
/// ```
#[inline]
pub fn filter_tuple2<A, B, F, R, M, L, O>(a: A, b: B, mut f: F) -> O
where
    (A, B): Rows<Output = R>,
    R: Map<F, Output = M>,
    M: Concat<Output = L>,
    L: IntoTuple<Output = O>,
{
    (a, b).rows().map_each(&mut f).concat().into_tuple()
}

/// Calls `f` on each element, or on a bare leaf.
///
/// ```
/// # use strida::tuple::for_each;
/// let mut sum = 0;
/// for_each((1, 2, 3), |n: u8| sum += n);
/// assert_eq!(sum, 6);
/// ```
#[inline]
pub fn for_each<T, F, R: Map<F>>(tuple: T, mut f: F)
where
    (T,): Rows<Output = R>,
{
    (tuple,).rows().map_each(&mut f);
}

/// The same nesting, with `f` of each leaf.
///
/// ```
/// # use strida::tuple::transform_leaf;
/// assert_eq!(transform_leaf(("a", ("bc", ())), str::len), (1, (2, ())));
/// ```
#[inline]
pub fn transform_leaf<T: Tree<IsTuple = K>, F, K, O>(tuple: T, mut f: F) -> O
where
    F: OverLeaves<(T,), K, Output = O>,
{
    f.over_leaves((tuple,))
}

/// [`transform_leaf`] over two tuples. `f` gets each leaf of `a`, and whatever `b` has in its place.
///
/// ```
/// # use strida::tuple::transform_leaf2;
/// assert_eq!(transform_leaf2(("a", ("b", "c")), (1, (2, 0)), str::repeat), ("a".into(), ("bb".into(), "".into())));
/// ```
#[inline]
pub fn transform_leaf2<A: Tree<IsTuple = K>, B, F, K, O>(a: A, b: B, mut f: F) -> O
where
    F: OverLeaves<(A, B), K, Output = O>,
{
    f.over_leaves((a, b))
}

/// Calls `f` on each leaf.
///
/// ```
/// # use strida::tuple::for_each_leaf;
/// let mut text = String::new();
/// for_each_leaf(('a', (('b',), 'c')), |c: char| text.push(c));
/// assert_eq!(text, "abc");
/// ```
#[inline]
pub fn for_each_leaf<T: Tree<IsTuple = K>, F, K>(tuple: T, mut f: F)
where
    F: OverLeaves<(T,), K>,
{
    f.over_leaves((tuple,));
}

/// The function that gives a clone of `X` for any leaf.
pub struct Always<X>(X);

impl<X: Clone, L: Leaf> Func<(L,)> for Always<X> {
    type Output = X;

    #[inline]
    fn call(&mut self, _: (L,)) -> X {
        self.0.clone()
    }
}

/// The nesting of `profile`, with `x` for each leaf.
///
/// ```
/// # use strida::tuple::repeat_like;
/// assert_eq!(repeat_like(('a', ("b", true)), 0), (0, (0, 0)));
/// ```
#[inline]
pub fn repeat_like<T: Tree<IsTuple = K>, X, K, O>(profile: T, x: X) -> O
where
    Always<X>: OverLeaves<(T,), K, Output = O>,
{
    transform_leaf(profile, Always(x))
}
