//! From typed layouts, and back.

use super::DynLayout;
use super::tree::Draft;
use crate::error::{Cause, Error, Verb};
use crate::flat::{FlatLeaf, Kind};
use crate::layout::{HasNode, Layout};
use crate::meta::{Array, Nat, Node, Shape, Stride};
use crate::shape::StrideFor;
use typenum::Bit;

fn push_node<A: Node>(node: A, out: &mut Draft) {
    if A::IsLeaf::BOOL {
        out.push_leaf(FlatLeaf::known(node.size(), node.at(1)));
    } else {
        out.push_tuple(|out| push_modes(node, out));
    }
}

fn push_modes<A: Node>(list: A, out: &mut Draft) {
    if <A::Rank as Nat>::VALUE != 0 {
        push_node(list.head(), out);
        push_modes(list.tail(), out);
    }
}

impl<S: Shape, D: Stride> From<Layout<S, D>> for DynLayout {
    fn from(layout: Layout<S, D>) -> Self {
        Self::trusted(Draft::written(|out| push_node(layout.node(), out)))
    }
}

impl From<&DynLayout> for DynLayout {
    fn from(layout: &Self) -> Self {
        layout.clone()
    }
}

/// It refuses unless the type nests in the same way, has the same static leaves, and has no
/// `usize` where a stride is negative.
///
/// ```
/// use strida::prelude::*;
///
/// let a = DynLayout::new((5, 8), (8, 1));
/// assert_eq!(<Layout![(usize, 8):(8, 1)]>::try_from(&a)?.to_string(), "(5,_8):(_8,_1)");
/// assert!(<Layout![(usize, 4):(8, 1)]>::try_from(&a).is_err());
/// # Ok::<(), Error>(())
/// ```
impl<S: Shape, D: Stride + StrideFor<S>> TryFrom<&DynLayout> for Layout<S, D> {
    type Error = Error;

    fn try_from(layout: &DynLayout) -> Result<Self, Error> {
        let typed = Self::from_leaves(layout.leaves());
        let wrapped = typed.node().leaves().slice().iter().any(|leaf| leaf.kind == Kind::Unsigned && leaf.stride < 0);
        // Static leaves have ignored the values, so only the way back shows whether they agree.
        let back = DynLayout::checked(Ok(Draft::written(|out| push_node(typed.node(), out))), Verb::Build);
        if !wrapped && back.as_ref() == Ok(layout) {
            Ok(typed)
        } else {
            Err(Cause::OtherLeaves.fault().during(Verb::Convert))
        }
    }
}

/// The same check as for a reference.
impl<S: Shape, D: Stride + StrideFor<S>> TryFrom<DynLayout> for Layout<S, D> {
    type Error = Error;

    fn try_from(layout: DynLayout) -> Result<Self, Error> {
        Self::try_from(&layout)
    }
}
