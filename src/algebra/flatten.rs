//! `flatten`: the same leaves, with no nesting.

use super::operation::total;
use crate::error::Verb;
use crate::layout::{CanFlatten, Holder, IsLayout, Layout, NodeOf, derive};
use crate::meta::{Array, Flat, INTERNAL, IfNode, IsLeaf, Node, Shape, Stride};

total! {
    /// The same leaves in a single tuple. Past 12 leaves, the last mode holds the rest.
    ///
    /// Law: `R(i) = A(i)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, (3, 4)):(1, (2, 6))).flatten(), layout!((2, 3, 4):(1, 2, 6)));
    /// ```
    fn flatten() -> Flattened = IfNode<IsLeaf<NodeOf<L>>, NodeOf<L>, Flat<NodeOf<L>>>,
    where Flatten by |leaves| leaves.slice()
}

/// [`Layout::flatten`] for a shape, a layout, a view or a tensor.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(flatten(shape!(2, (3, 4))), shape!(2, 3, 4));
/// ```
///
/// Like [`coalesce`](crate::coalesce), [`filter_zeros`](crate::filter_zeros) and
/// [`take`](crate::take), it accepts a generic layout, view or tensor, but a shape only if its type
/// is concrete. For any `S: Shape`, go through a layout:
///
/// ```
/// # use strida::prelude::*;
/// fn flat<S: Shape>(shape: S) -> impl Shape {
///     col_major(shape).flatten().shape()
/// }
/// assert_eq!(flat(shape!(2, (3, 4))).rank(), 3);
/// ```
#[inline]
#[track_caller]
pub fn flatten<X: CanFlatten<Layout = L, Holder = H>, L: IsLayout, H: Holder>(x: X) -> H::With<Flattened<L>> {
    derive(x.parts(INTERNAL), Verb::View, L::flatten)
}
