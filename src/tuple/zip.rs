//! `zip` and `zip2_by`: swapping two levels of nesting.

use super::list::IntoTuple;
use super::rows::Rows;
use super::tree::{Tree, Tuple};
use crate::meta::{False, HCons, HNil, True};

/// The bound of [`zip`].
pub trait Zip<IsTuple> {
    /// The result.
    type Output;

    #[doc(hidden)]
    fn zipped(self) -> Self::Output;
}

impl<T> Zip<False> for T {
    type Output = T;

    #[inline]
    fn zipped(self) -> T {
        self
    }
}

impl<T: Rows<Output = R>, R: IntoTuple> Zip<True> for T {
    type Output = R::Output;

    #[inline]
    fn zipped(self) -> R::Output {
        self.rows().into_tuple()
    }
}

/// Transposes a tuple of tuples of one length.
///
/// A tuple that starts with a leaf becomes the only row, and a bare leaf stays as it is. An empty
/// tuple does not compile, since the count of rows is unknown.
///
/// ```
/// # use strida::tuple::zip;
/// assert_eq!(zip(((1, 2, 3), ('a', 'b', 'c'))), ((1, 'a'), (2, 'b'), (3, 'c')));
/// ```
///
/// ```compile_fail,E0277
/// // cannot pair up tuples of different lengths: 3 and 2
/// strida::tuple::zip(((1, 2, 3), ('a', 'b')));
/// ```
#[inline]
pub fn zip<T: Tree<IsTuple = K> + Zip<K, Output = O>, K, O>(tuples: T) -> O {
    tuples.zipped()
}

/// The bound of [`zip2_by`], whose `Guide` is a tuple or not.
#[diagnostic::on_unimplemented(message = "cannot zip by this guide: one of its leaves stands for `{Self}`, not a pair")]
pub trait Zip2By<Guide, IsTuple> {
    /// What the first elements of the pairs become.
    type Firsts;
    /// What the second elements become.
    type Seconds;

    #[doc(hidden)]
    fn halves(self) -> (Self::Firsts, Self::Seconds);
}

impl<A, B, Guide> Zip2By<Guide, False> for (A, B) {
    type Firsts = A;
    type Seconds = B;

    #[inline]
    fn halves(self) -> (A, B) {
        self
    }
}

impl<T: Tuple, Guide, A: IntoTuple, B: IntoTuple> Zip2By<Guide, True> for T
where
    Guide: Tree<Items: HalveEach<T::Items, Firsts = A, Seconds = B>>,
{
    type Firsts = A::Output;
    type Seconds = B::Output;

    #[inline]
    fn halves(self) -> (A::Output, B::Output) {
        let (firsts, seconds) = Guide::Items::halve_each(self.items());
        (firsts.into_tuple(), seconds.into_tuple())
    }
}

/// A list of guides for the list `L`. It is `Self` so that the solver waits for its type.
#[diagnostic::on_unimplemented(message = "cannot zip by this guide: it has more elements than the tuple")]
pub trait HalveEach<L> {
    type Firsts;
    type Seconds;

    fn halve_each(list: L) -> (Self::Firsts, Self::Seconds);
}

impl<L> HalveEach<L> for HNil {
    type Firsts = HNil;
    type Seconds = L;

    #[inline]
    fn halve_each(list: L) -> (HNil, L) {
        (HNil, list)
    }
}

impl<H: Zip2By<G, G::IsTuple>, T, G: Tree, Guides: HalveEach<T>> HalveEach<HCons<H, T>> for HCons<G, Guides> {
    type Firsts = HCons<H::Firsts, Guides::Firsts>;
    type Seconds = HCons<H::Seconds, Guides::Seconds>;

    #[inline]
    fn halve_each(list: HCons<H, T>) -> (Self::Firsts, Self::Seconds) {
        let ((first, second), (firsts, seconds)) = (list.head.halves(), Guides::halve_each(list.tail));
        (HCons { head: first, tail: firsts }, HCons { head: second, tail: seconds })
    }
}

/// Splits the pair under each leaf of `guide`, and gathers the first halves and the second halves.
/// Elements past the guide's last join the second halves. `tuple` is never a bare leaf.
///
/// ```
/// # use strida::tuple::zip2_by;
/// let pairs = (('A', 'a'), (('B', 'b'), ('C', 'c')), 'd');
/// assert_eq!(zip2_by(pairs, (.., (.., ..))), (('A', ('B', 'C')), ('a', ('b', 'c'), 'd')));
/// ```
#[inline]
pub fn zip2_by<T, G: Tree<IsTuple = K>, K, A, B>(tuple: T, _guide: G) -> (A, B)
where
    T: Zip2By<G, K, Firsts = A, Seconds = B>,
{
    tuple.halves()
}
