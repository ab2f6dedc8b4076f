//! Layouts of which only the rank is known.

use crate::algebra::{ColMajorOf, RowMajorOf};
use crate::layout::{IsLayout, Layout};
use crate::meta::{Extent, Head, Int, Nat, Shape, Size, Skip, Step};
use crate::tensor::storage::mapping::{PlainNode, Strided, TypedLayout};

/// A layout whose shape is a tuple of `N` extents, none of them nested. `N` is at most 12.
///
/// With this one bound, generic code can chain `flip`, `narrow`, `step_by`, `split_at`, `select` and
/// `slice`, index by a tuple, and cut tiles of a known shape and copy between them. Static leaves stay
/// static.
///
/// ```
/// use strida::layouts::HasRank;
/// use strida::prelude::*;
///
/// fn last_row<L: HasRank<2>>(view: View<i32, L>) -> Vec<i32> {
///     view.flip::<0>().select(shape!(1, 0)).slice((.., 0)).to_vec()
/// }
/// assert_eq!(last_row(matrix(&[[1, 2], [3, 4]])), [3, 4]);
/// ```
#[diagnostic::on_unimplemented(
    message = "cannot use this layout: its shape is not a tuple of {N} extents, or generic code needs the bound `HasRank`",
    label = "not known to hold",
    note = "`flatten` removes nesting, and `select(shape!(0,))` puts a bare extent in a tuple"
)]
pub trait HasRank<const N: usize>: Axes + TypedLayout<Plain = <Arity<N> as Tuples>::Plain<Self>>
where
    Arity<N>: Tuples,
{
}

#[diagnostic::do_not_recommend]
impl<L: SpelledAs<<Arity<N> as Tuples>::Plain<L>>, const N: usize> HasRank<N> for L where Arity<N>: Tuples {}

/// The plain layout is `P`. Bounding on the associated type itself would give an error of two types
/// that differ, in place of the message.
pub trait SpelledAs<P>: TypedLayout<Plain = P> {}

impl<L: TypedLayout<Plain = P>, P: IsLayout> SpelledAs<P> for L {}

/// Names the leaves of a generic layout, so that [`HasRank`] can spell it as a `Layout` of tuples.
/// Every operation then sees its nesting, which is all that most of them can refuse.
pub trait Axes {
    type AxisExtent<I: Nat>: Extent;
    type AxisStride<I: Nat>: Int;
}

impl<L: TypedLayout> Axes for L {
    type AxisExtent<I: Nat> = Size<Head<Skip<PlainNode<L>, I>>>;
    type AxisStride<I: Nat> = Step<Head<Skip<PlainNode<L>, I>>>;
}

pub struct Arity<const N: usize>;

/// The tuples of one length.
#[diagnostic::on_unimplemented(message = "cannot name this rank: it must be a constant from 1 to 12")]
pub trait Tuples {
    type RunTime: Shape;
    type Plain<L: Axes + ?Sized>: IsLayout;
}

macro_rules! tuples {
    ([$($I:ident)*]) => {};
    ([$($I:ident)*] $rank:literal $Last:ident $($rest:tt)*) => {
        tuples!(impl $rank: $($I)* $Last);
        tuples!([$($I)* $Last] $($rest)*);
    };
    (impl $rank:literal: $($I:ident)+) => {
        #[diagnostic::do_not_recommend]
        impl Tuples for Arity<$rank> {
            type RunTime = ($(<usize as Extent>::Lift<typenum::$I>,)+);
            type Plain<L: Axes + ?Sized> = Layout<($(L::AxisExtent<typenum::$I>,)+), ($(L::AxisStride<typenum::$I>,)+)>;
        }
    };
}

tuples!([] 1 U0 2 U1 3 U2 4 U3 5 U4 6 U5 7 U6 8 U7 9 U8 10 U9 11 U10 12 U11);

/// The shape of `N` run-time extents: `Extents<2>` is `(usize, usize)`.
pub type Extents<const N: usize> = <Arity<N> as Tuples>::RunTime;

/// What [`row_major`](crate::row_major) makes of `N` run-time extents: `Rows<2>` is
/// `(usize, usize):(usize, 1)`. The rows may also be padded.
pub type Rows<const N: usize> = RowMajorOf<Extents<N>>;

/// What [`col_major`](crate::col_major) makes of `N` run-time extents: `Columns<2>` is
/// `(usize, usize):(1, usize)`. The columns may also be padded.
pub type Columns<const N: usize> = ColMajorOf<Extents<N>>;

/// What [`map`](crate::TensorBase::map) makes of `N` run-time extents: `Forward<2>` is
/// `(usize, usize):(usize, usize)`.
pub type Forward<const N: usize> = Strided<Extents<N>>;

/// What [`reshape`](crate::TensorBase::reshape) makes of `N` run-time extents: `General<2>` is
/// `(usize, usize):(isize, isize)`. It can hold any layout of `N` modes that are not nested.
pub type General<const N: usize> = super::reshape::Reshaped<Extents<N>>;
