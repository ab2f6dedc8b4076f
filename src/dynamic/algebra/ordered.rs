//! Compact layouts whose modes run in a given order.

use super::compact::packed;
use crate::dynamic::shape::bare;
use crate::dynamic::tree::Draft;
use crate::dynamic::{DynLayout, DynTuple};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use alloc::vec::Vec;

/// Adds a key for each leaf of `shape`. One entry of `order` may serve a whole tuple.
fn push_keys(shape: &DynTuple<usize>, order: &DynTuple<usize>, keys: &mut Vec<usize>) -> Result<(), Fault> {
    match order {
        DynTuple::Leaf(key) => {
            keys.extend(shape.leaves().map(|_| key));
            require(isize::try_from(*key).is_ok(), Cause::TooLarge.fault())
        }
        DynTuple::Tuple(orders) => {
            let congruent = matches!(shape, DynTuple::Tuple(modes) if modes.len() == orders.len());
            require(congruent, Cause::OrderRank.of(orders.len(), shape.modes().len()))?;
            shape.modes().iter().zip(orders).try_for_each(|(mode, order)| push_keys(mode, order, keys))
        }
    }
}

pub fn ordered(shape: &DynTuple<usize>, order: &DynTuple<usize>) -> Result<Draft, Fault> {
    let mut keys = Vec::new();
    push_keys(shape, order, &mut keys)?;
    Ok(packed(bare(shape)?, |k, _| Some(keys[k])))
}

impl DynLayout {
    /// The compact layout in which a mode with a smaller entry in `order` runs faster.
    ///
    /// See [`ordered`](crate::ordered).
    ///
    /// # Panics
    ///
    /// If a tuple in `order` does not match its mode of `shape`, or the size or an entry does not
    /// fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::ordered((2, 3, 4), (1, 2, 0)).to_string(), "(2,3,4):(4,8,1)");
    /// ```
    #[doc(alias = "make_ordered_layout")]
    #[track_caller]
    pub fn ordered(shape: impl Into<DynTuple<usize>>, order: impl Into<DynTuple<usize>>) -> Self {
        or_panic(Self::try_ordered(shape, order))
    }

    /// [`ordered`](Self::ordered), with an error in place of a panic.
    pub fn try_ordered(shape: impl Into<DynTuple<usize>>, order: impl Into<DynTuple<usize>>) -> Result<Self, Error> {
        Self::checked(ordered(&shape.into(), &order.into()), Verb::Order)
    }

    /// The compact layout of this shape, ordered as the strides are. A stride of 0 stays.
    ///
    /// See [`Layout::compact_like`](crate::Layout::compact_like).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((4, 8), (32, 2)).compact_like().to_string(), "(4,8):(8,1)");
    /// ```
    #[doc(alias = "make_layout_like")]
    pub fn compact_like(&self) -> Self {
        Self::trusted(packed(self.root().to_draft(), |_, leaf| (leaf.stride != 0).then_some(leaf.stride)))
    }
}
