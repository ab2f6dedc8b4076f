//! `left_inverse`: from an offset back to a position that has it.

use super::coalesce::merged;
use super::compose::check_forwards;
use super::operation::operation;
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};
use alloc::vec;

fn left_inverse(a: Part<'_>) -> Result<Draft, Fault> {
    require(a.size() != 0, Cause::ZeroExtent.fault())?;
    let a = merged(a.leaves, false);
    check_forwards(&a)?;
    let mut pieces = vec![FlatLeaf::UNIT; a.len() + 1];
    let count = flat::left_inverse(&a, &mut pieces)?;
    // Merging multiplies extents, which must not overflow.
    flat::validate(&pieces[..count])?;
    Ok(Draft::of_list(&merged(&pieces[..count], false)))
}

operation! {
    /// The layout from each offset back to a position that has it.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3), (3, 1)).left_inverse().to_string(), "(3,2):(2,1)");
    /// ```
    fn left_inverse / try_left_inverse(a) as Invert = left_inverse(a)
}
