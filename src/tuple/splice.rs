//! Cutting lists at positions, and putting them together again.

use super::list::{Copies, IntoTuple, List, Split};
use crate::meta::{AtMost, Difference, False, HCons, HNil, Nat, True};
use core::ops::Add;
use typenum::N1;

/// The end of a range in a list of `Len` elements.
#[diagnostic::on_unimplemented(message = "cannot end a range at `{Self}`: it is not a static position, nor -1")]
pub trait End<Len> {
    type Position;
}

#[diagnostic::do_not_recommend]
impl<N: Nat, Len> End<Len> for N {
    type Position = N;
}

#[diagnostic::do_not_recommend]
impl<Len> End<Len> for N1 {
    type Position = Len;
}

/// Cuts a list at both ends of `Range`, a pair of static positions.
#[diagnostic::on_unimplemented(
    message = "cannot use `{Range}` as a range of elements",
    note = "write the elements `1..3` as `shape!(1, 3)`"
)]
pub trait Span<Range> {
    /// The elements before the range.
    type Before;
    /// Those inside it.
    type Within;
    /// Those after it.
    type After;

    #[doc(hidden)]
    fn span(self) -> (Self::Before, Self::Within, Self::After);
}

impl<L, B: Nat, E: End<L::Len>, Front: Split<B>> Span<(B, E)> for L
where
    L: List + Split<E::Position, Before = Front>,
{
    type Before = Front::Before;
    type Within = Front::After;
    type After = L::After;

    #[inline]
    fn span(self) -> (Self::Before, Self::Within, Self::After) {
        let (front, after) = self.split();
        let (before, within) = front.split();
        (before, within, after)
    }
}

/// Puts a list, as one tuple, before the list `After`. An empty list adds nothing.
pub trait Enclose<After> {
    /// The longer list.
    type Output;

    #[doc(hidden)]
    fn enclose(self, after: After) -> Self::Output;
}

impl<After> Enclose<After> for HNil {
    type Output = After;

    #[inline]
    fn enclose(self, after: After) -> After {
        after
    }
}

impl<H, T, After> Enclose<After> for HCons<H, T>
where
    Self: IntoTuple,
{
    type Output = HCons<<Self as IntoTuple>::Output, After>;

    #[inline]
    fn enclose(self, after: After) -> Self::Output {
        HCons { head: self.into_tuple(), tail: after }
    }
}

/// Puts the list `New` in at position `N`. With `Drops`, it takes the place of the element there.
pub trait Splice<N, New, Drops> {
    /// The list that results.
    type Output;

    #[doc(hidden)]
    fn splice(self, new: New) -> Self::Output;
}

impl<L, N: Nat, New, After, Rest, O> Splice<N, New, False> for L
where
    L: Split<N, Before: Add<Rest, Output = O>, After = After>,
    New: Add<After, Output = Rest>,
{
    type Output = O;

    #[inline]
    fn splice(self, new: New) -> O {
        let (before, after) = self.split();
        before + (new + after)
    }
}

impl<L, N: Nat, New, After: List, Rest, O> Splice<N, New, True> for L
where
    L: Split<N, Before: Add<Rest, Output = O>, After = After>,
    New: Add<After::Rest, Output = Rest>,
{
    type Output = O;

    #[inline]
    fn splice(self, new: New) -> O {
        let (before, after) = self.split();
        before + (new + after.rest())
    }
}

/// A length that copies of `X` can bring up to `Rank`.
pub trait Pad<Rank, X> {
    /// The list of those copies.
    type Output;

    #[doc(hidden)]
    fn padding(x: &X) -> Self::Output;
}

#[diagnostic::on_unimplemented(message = "cannot extend a tuple to a rank below its own")]
pub trait RankIsEnough {}

#[diagnostic::do_not_recommend]
impl RankIsEnough for True {}

impl<Len: Nat, Rank: Nat, X> Pad<Rank, X> for Len
where
    AtMost<Len, Rank>: RankIsEnough,
    Difference<Rank, Len>: Copies<X>,
{
    type Output = <Difference<Rank, Len> as Copies<X>>::Output;

    #[inline]
    fn padding(x: &X) -> Self::Output {
        Difference::<Rank, Len>::copies(x)
    }
}
