//! Column-major and row-major layouts.

use crate::error::{Error, or_panic};
use crate::flat::{self, Mode};
use crate::layout::Layout;
use crate::meta::*;
use crate::shape::measurable;
use core::cmp::Reverse;

/// Gives each leaf the product of the extents taken so far. As in CuTe, a static extent of 1
/// gets stride 0.
pub struct Packing<FromLeft, Product, Done>(FromLeft, Product, Done);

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
pub fn packed<Out: Node, K: Ord>(a: impl Node, key: impl Fn(usize, Mode) -> Option<K>) -> Out {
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

/// The compact layout whose first leaf runs fastest. It needs no bound in generic code.
///
/// # Panics
///
/// If the size does not fit `isize`.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(col_major(shape!(4, (2, 3))), layout!((4, (2, 3)):(1, (4, 8))));
/// ```
#[doc(alias = "LayoutLeft")]
#[inline]
#[track_caller]
pub fn col_major<S: Shape>(shape: S) -> ColMajorOf<S> {
    or_panic(try_col_major(shape))
}

/// [`col_major`], with an error if the size does not fit `isize`.
#[inline]
pub fn try_col_major<S: Shape>(shape: S) -> Result<ColMajorOf<S>, Error> {
    Ok(with_strides(columns_first(measurable(shape)?)))
}

/// The compact layout whose last leaf runs fastest. It needs no bound in generic code.
///
/// # Panics
///
/// If the size does not fit `isize`.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(row_major((1080, 1920, shape!(3))).to_string(), "(1080,1920,_3):(5760,_3,_1)");
/// ```
#[doc(alias = "LayoutRight")]
#[inline]
#[track_caller]
pub fn row_major<S: Shape>(shape: S) -> RowMajorOf<S> {
    or_panic(try_row_major(shape))
}

/// [`row_major`], with an error if the size does not fit `isize`.
#[inline]
pub fn try_row_major<S: Shape>(shape: S) -> Result<RowMajorOf<S>, Error> {
    Ok(with_strides::<S, RowsFirst<Bare<S>>>(packed(measurable(shape)?, |k, _| Some(Reverse(k)))))
}
