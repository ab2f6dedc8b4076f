//! `complement`: where the copies of a layout start, first in its holes and then beyond it.

use super::operation::operation;
use crate::dynamic::DynTuple;
use crate::dynamic::shape::bare;
use crate::dynamic::tree::{Draft, Part};
use crate::error::Fault;
use crate::flat::{self, FlatLeaf, Holes};
use alloc::vec::Vec;

/// The holes of a layout, and its period.
pub struct Survey {
    pub holes: Holes,
    /// The holes that have room for a second copy.
    pub hole_leaves: Vec<FlatLeaf>,
}

impl Survey {
    pub fn of(leaves: &[FlatLeaf]) -> Result<Self, Fault> {
        let mut hole_leaves = Vec::with_capacity(leaves.len() + 1);
        hole_leaves.extend_from_slice(leaves);
        let holes = flat::holes(&mut hole_leaves)?;
        hole_leaves.truncate(holes.count);
        hole_leaves.retain(|hole| hole.extent != 1);
        Ok(Self { holes, hole_leaves })
    }

    /// The complement that has `periods` periods.
    pub fn filled(mut self, periods: usize) -> Result<Vec<FlatLeaf>, Fault> {
        if periods != 1 {
            self.hole_leaves.push(self.holes.periods(periods)?);
        }
        Ok(self.hole_leaves)
    }
}

fn complement(a: Part<'_>, target: &DynTuple<usize>) -> Result<Draft, Fault> {
    let (target, survey) = (bare(target)?, Survey::of(a.leaves)?);
    let periods = flat::periods_in(&target.leaves, survey.holes.period);
    Ok(Draft::of_list(&survey.filled(periods)?))
}

operation! {
    /// [`complement_in`](Self::complement_in) this layout's own cosize: just its holes.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new(4, 2).complement().to_string(), "2:1");
    /// ```
    fn complement / try_complement(a) as Complement = complement(a, &flat::cosize(a.leaves).into())
}

operation! {
    /// Where copies of this layout start, so that they fill `target`: an integer or a shape.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new(4, 2).complement_in(24).to_string(), "(2,3):(1,8)");
    /// ```
    fn complement_in / try_complement_in(a, target: impl Into<DynTuple<usize>>) as Complement = complement(a, &target.into())
}
