//! Reading several tuples side by side.

use super::list::{IntoTuple, NonEmpty};
use super::tree::{Tree, Tuple};
use crate::meta::{Bool, False, HCons, HNil, One, True};
use typenum::Const;

/// A tuple of columns, read as a list of rows. The rows are the arguments of the calls that an
/// algorithm over several tuples makes.
///
/// The first column decides: if it is a leaf, the columns as they stand are the only row.
pub trait Rows {
    /// Whether the first column is a tuple.
    type IsTuple: Bool;
    /// The list of the rows, each a tuple.
    type Output;

    #[doc(hidden)]
    fn rows(self) -> Self::Output;
}

impl<T, First> Rows for T
where
    T: Tuple<Items: NonEmpty<First = First>> + RowsIf<First::IsTuple, First>,
    First: Tree,
{
    type IsTuple = First::IsTuple;
    type Output = <T as RowsIf<First::IsTuple, First>>::Output;

    #[inline]
    fn rows(self) -> Self::Output {
        self.rows_if()
    }
}

pub trait RowsIf<IsTuple, First> {
    type Output;

    fn rows_if(self) -> Self::Output;
}

impl<T, First> RowsIf<False, First> for T {
    type Output = One<T>;

    #[inline]
    fn rows_if(self) -> One<T> {
        HCons { head: self, tail: HNil }
    }
}

impl<T, First: Tuple> RowsIf<True, First> for T
where
    T: Tree<Items: Columns<First::Length, Output: IntoRows>>,
{
    type Output = <<T::Items as Columns<First::Length>>::Output as IntoRows>::Output;

    #[inline]
    fn rows_if(self) -> Self::Output {
        self.items().columns().into_rows()
    }
}

/// A list of lists of one length, as a list of tuples.
pub trait IntoRows {
    type Output;

    fn into_rows(self) -> Self::Output;
}

impl<Leader: Transpose<Others>, Others> IntoRows for HCons<Leader, Others> {
    type Output = Leader::Output;

    #[inline]
    fn into_rows(self) -> Leader::Output {
        self.head.transpose(self.tail)
    }
}

/// A list of tuples of one `Length`, as a list of lists.
pub trait Columns<Length> {
    type Output;

    fn columns(self) -> Self::Output;
}

impl<Length> Columns<Length> for HNil {
    type Output = HNil;

    #[inline]
    fn columns(self) -> HNil {
        HNil
    }
}

impl<H: Tuple<Length: Check<Length, H>>, T: Columns<Length>, Length> Columns<Length> for HCons<H, T> {
    type Output = HCons<<H::Length as Check<Length, H>>::Checked, T::Output>;

    #[inline]
    fn columns(self) -> Self::Output {
        HCons { head: H::Length::check(self.head), tail: self.tail.columns() }
    }
}

/// Hands the length of `T` and the `Wanted` one to [`SameLength`], once both are known.
pub trait Check<Wanted, T> {
    type Checked;

    fn check(tuple: T) -> Self::Checked;
}

impl<T: SameLength<A, B>, const A: usize, const B: usize> Check<Const<A>, T> for Const<B> {
    type Checked = T::Checked;

    #[inline]
    fn check(tuple: T) -> T::Checked {
        tuple.checked()
    }
}

/// The items of a tuple pass through this trait, so that no later step runs, and adds an error of
/// its own, where the lengths differ.
#[diagnostic::on_unimplemented(
    message = "cannot pair up tuples of different lengths: {A} and {B}",
    label = "these tuples need the same count of elements"
)]
pub trait SameLength<const A: usize, const B: usize> {
    type Checked;

    fn checked(self) -> Self::Checked;
}

#[diagnostic::do_not_recommend]
impl<T: Tree, const N: usize> SameLength<N, N> for T {
    type Checked = T::Items;

    #[inline]
    fn checked(self) -> T::Items {
        self.items()
    }
}

/// Reads this list and the lists `Others`, all of one length, as a list of tuples.
///
/// The first list is `Self` so that the solver waits for its type, and does not guess lengths.
pub trait Transpose<Others> {
    type Output;

    fn transpose(self, others: Others) -> Self::Output;
}

impl<Others> Transpose<Others> for HNil {
    type Output = HNil;

    #[inline]
    fn transpose(self, _: Others) -> HNil {
        HNil
    }
}

impl<H, T: Transpose<Others::Rests>, Others: PopEach> Transpose<Others> for HCons<H, T>
where
    HCons<H, Others::Firsts>: IntoTuple,
{
    type Output = HCons<<HCons<H, Others::Firsts> as IntoTuple>::Output, T::Output>;

    #[inline]
    fn transpose(self, others: Others) -> Self::Output {
        let (firsts, rests) = others.pop_each();
        HCons { head: HCons { head: self.head, tail: firsts }.into_tuple(), tail: self.tail.transpose(rests) }
    }
}

/// Takes the first element off each list of a list.
pub trait PopEach {
    type Firsts;
    type Rests;

    fn pop_each(self) -> (Self::Firsts, Self::Rests);
}

impl PopEach for HNil {
    type Firsts = HNil;
    type Rests = HNil;

    #[inline]
    fn pop_each(self) -> (HNil, HNil) {
        (HNil, HNil)
    }
}

impl<H, T, Others: PopEach> PopEach for HCons<HCons<H, T>, Others> {
    type Firsts = HCons<H, Others::Firsts>;
    type Rests = HCons<T, Others::Rests>;

    #[inline]
    fn pop_each(self) -> (Self::Firsts, Self::Rests) {
        let (firsts, rests) = self.tail.pop_each();
        (HCons { head: self.head.head, tail: firsts }, HCons { head: self.head.tail, tail: rests })
    }
}
