//! `upcast` and `downcast`: the same memory, counted in wider or narrower elements.

use super::join::tuple_of;
use super::operation::operation;
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Cause, Fault, require};
use crate::flat::{self, FlatLeaf};

fn recast(a: Part<'_>, n: usize, rewrite: fn(&mut [FlatLeaf], usize) -> Result<(), Fault>) -> Result<Draft, Fault> {
    require(isize::try_from(n).is_ok(), Cause::TooLarge.fault())?;
    let mut tree = a.to_draft();
    rewrite(&mut tree.leaves, n).map(|()| tree)
}

fn downcast(a: Part<'_>, n: usize) -> Result<Draft, Fault> {
    if a.leaves.iter().any(|leaf| leaf.stride == 1) {
        return recast(a, n, flat::downcast);
    }
    let first = tuple_of([Part::leaf(&FlatLeaf::known(1, 1))].into_iter().chain(a.padded_modes(1)));
    recast(tuple_of([first.root()].into_iter().chain(a.modes().skip(1))).root(), n, flat::downcast)
}

operation! {
    /// Counts in groups of `n` elements.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).upcast(4).to_string(), "(2,6):(1,2)");
    /// ```
    fn upcast / try_upcast(a, n: usize) as Upcast = recast(a, n, flat::upcast)
}

operation! {
    /// Counts in `n` parts of an element.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).downcast(4).to_string(), "(32,6):(1,32)");
    /// ```
    fn downcast / try_downcast(a, n: usize) as Downcast = downcast(a, n)
}
