//! Column-major and row-major layouts.

use crate::error::{Error, or_panic};
use crate::flat::{self, FlatLeaf};
use crate::layout::Layout;
use crate::meta::{
    Array, Bare, Bool, Extent, False, Fine, Fits, Fold, FoldLeft, FoldRight, HCons, HNil, IfNode, Int, IsOne, Leaf,
    Node, NotRefused, OutOf, Push, Refill, Shape, Stride, Times, True, U1, is_fine, verb,
};
use crate::shape::measurable;
use core::cmp::Reverse;
use core::convert::identity;

/// Gives each leaf the product of the extents taken so far. As in CuTe, a static extent of 1
/// gets stride 0.
pub struct Packing<FromLeft, Product, Done>(FromLeft, Product, Done);

/// The leaf `S:Stride`, or `1:0` for a static extent of 1.
pub type Packed<S, Stride> = Leaf<S, <Stride as Extent>::ZeroIf<IsOne<S>>>;

impl<FromLeft: Bool, Product: Extent, Done: Node> Fold for Packing<FromLeft, Product, Done> {
    type Take<S: Extent, D: Int> = Packing<
        FromLeft,
        Times<Product, S>,
        IfNode<FromLeft, Push<Done, Packed<S, Product>>, HCons<Packed<S, Product>, Done>>,
    >;
    type Out = Done;
    type Status = Fine;
}

pub type ColumnsFirst<A> = Refill<A, OutOf<FoldLeft<A, Packing<True, U1, HNil>>>>;
pub type RowsFirst<A> = Refill<A, OutOf<FoldRight<A, Packing<False, U1, HNil>>>>;

/// `a`'s extents as `Out`, with compact strides in the order of `key`.
#[inline]
pub fn packed<Out: Node, K: Ord>(a: impl Node, key: impl Fn(usize, FlatLeaf) -> Option<K>) -> Out {
    let mut out = a.leaves();
    flat::compact(a.leaves().slice(), out.slice_mut(), key);
    Out::from_leaves(out.slice())
}

#[inline]
pub fn columns_first<A: Node>(a: A) -> ColumnsFirst<A> {
    packed(a, |k, _| Some(k))
}

/// The shape `S` with the strides of the node `A`.
pub type WithStrides<S, A> = Layout<S, <A as Node>::Stride>;

#[inline]
pub fn with_strides<S: Shape, A: Node>(strides: A) -> WithStrides<S, A> {
    Layout::from_leaves(strides.leaves().slice())
}

/// The result of [`col_major`].
pub type ColMajorOf<S> = WithStrides<S, ColumnsFirst<Bare<S>>>;
/// The result of [`row_major`].
pub type RowMajorOf<S> = WithStrides<S, RowsFirst<Bare<S>>>;

/// Any [`Shape`], with its compact strides. As the only bound of a constructor, it makes a bad
/// shape one error.
#[diagnostic::on_unimplemented(
    message = "cannot build a layout: this is not a shape, or an extent is not a `usize`",
    label = "not an extent, nor a tuple of up to 12 of them",
    note = "an extent is a `usize` or a static integer from `shape!`: convert any other integer"
)]
pub trait CompactShape: CompactStrides {}

#[cfg_attr(short_errors, diagnostic::do_not_recommend)]
impl<S: Shape> CompactShape for S where Fits<Bare<S>>: NotRefused<verb::Build> {}

/// The compact strides of any shape, even one that is too large, so that such a shape is only one error.
pub trait CompactStrides: Shape {
    type ColMajor: Stride;
    type RowMajor: Stride;
}

impl<S: Shape> CompactStrides for S {
    type ColMajor = <ColumnsFirst<Bare<S>> as Node>::Stride;
    type RowMajor = <RowsFirst<Bare<S>> as Node>::Stride;
}

/// Fails the build for a static size that generic code hid from [`CompactShape`]. Each constructor
/// asserts this itself, so that the error leads to its caller.
#[track_caller]
const fn assert_fits<S: Shape>() {
    assert!(is_fine::<Fits<Bare<S>>>(), "cannot build a layout: the size or the span does not fit `isize`");
}

/// `shape` with compact strides in the order of `key`.
#[inline]
fn compact<S: Shape, D: Stride, K: Ord>(shape: S, key: impl Fn(usize) -> K) -> Result<Layout<S, D>, Error> {
    let packed: S::Zip<D> = packed(measurable(shape)?, |k, _| Some(key(k)));
    Ok(Layout::from_leaves(packed.leaves().slice()))
}

/// The compact layout whose first leaf runs fastest: a [`ColMajorOf<S>`]. It takes any [`Shape`],
/// with no further bound in generic code.
///
/// Law: `R(i) = i`.
///
/// # Panics
///
/// If the size does not fit `isize`. A static size that does not is a compile error.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(col_major(shape!(4, (2, 3))), layout!((4, (2, 3)):(1, (4, 8))));
/// ```
#[doc(alias = "LayoutLeft")]
#[inline]
#[track_caller]
pub fn col_major<S: CompactShape<ColMajor = D>, D: Stride>(shape: S) -> Layout<S, D> {
    const { assert_fits::<S>() };
    or_panic(compact(shape, identity))
}

/// [`col_major`], with an error if the size does not fit `isize`.
#[inline]
pub fn try_col_major<S: CompactShape<ColMajor = D>, D: Stride>(shape: S) -> Result<Layout<S, D>, Error> {
    const { assert_fits::<S>() };
    compact(shape, identity)
}

/// The compact layout whose last leaf runs fastest: a [`RowMajorOf<S>`]. It takes any [`Shape`],
/// with no further bound in generic code.
///
/// Law: the stride of a leaf is the product of the extents after it, or 0 for a static extent of 1.
///
/// # Panics
///
/// If the size does not fit `isize`. A static size that does not is a compile error.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(row_major((1080, 1920, shape!(3))).to_string(), "(1080,1920,_3):(5760,_3,_1)");
/// ```
#[doc(alias = "LayoutRight")]
#[inline]
#[track_caller]
pub fn row_major<S: CompactShape<RowMajor = D>, D: Stride>(shape: S) -> Layout<S, D> {
    const { assert_fits::<S>() };
    or_panic(compact(shape, Reverse))
}

/// [`row_major`], with an error if the size does not fit `isize`.
#[inline]
pub fn try_row_major<S: CompactShape<RowMajor = D>, D: Stride>(shape: S) -> Result<Layout<S, D>, Error> {
    const { assert_fits::<S>() };
    compact(shape, Reverse)
}
