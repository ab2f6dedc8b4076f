//! `flatten`: the same leaves, with no nesting.

use super::operation::total;
use crate::error::Verb;
use crate::layout::{CanFlatten, Holder, IsLayout, Layout, NodeOf, derive};
use crate::meta::*;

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
#[inline]
#[track_caller]
pub fn flatten<X: CanFlatten<Layout = L, Holder = H>, L: IsLayout, H: Holder>(x: X) -> H::With<Flattened<L>> {
    derive(x.parts(INTERNAL), Verb::View, L::flatten)
}
