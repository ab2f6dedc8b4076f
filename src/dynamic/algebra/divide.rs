//! The divides: `A` composed with `(B, complement of B)`.

use super::coalesce::merged;
use super::complement::Survey;
use super::compose::{check_forwards, trace};
use super::operation::operation;
use super::tiler::Rule;
use crate::dynamic::DynTiler;
use crate::dynamic::tree::{Draft, Part};
use crate::error::Fault;
use crate::flat::{self, FlatLeaf};

const DIVIDING: Rule = Rule { keeps_rest: true, apply: divide };

fn divide(a: Part<'_>, b: Part<'_>, overhang: bool, out: &mut Draft) -> Result<(), Fault> {
    let size = a.size();
    check_forwards(b.leaves)?;
    let survey = Survey::of(b.leaves).map_err(|fault| earlier_gap(b.leaves, size).unwrap_or(fault))?;
    survey.holes.check_cover(size, overhang)?;
    let periods = size.div_ceil(survey.holes.period);
    let starts = survey.filled(periods)?;

    let mut positions = Draft::new();
    positions.push_tuple(|positions| {
        positions.push(b);
        positions.push_list(&starts);
    });
    flat::validate(&positions.leaves)?;
    trace(&merged(a.leaves, overhang), positions.root(), out)
}

/// For a tiler whose leaves overlap, finds a gap among its shorter strides. The trait solver takes the leaves by
/// rising stride, so it reports that gap first, and the two must refuse alike.
#[cold]
fn earlier_gap(b: &[FlatLeaf], size: usize) -> Option<Fault> {
    if flat::size(b) == 0 {
        return None;
    }
    let mut sorted = b.to_vec();
    let sorted = flat::retain(&mut sorted, |leaf| leaf.extent > 1);
    flat::sort_by_step(sorted);
    let mut surveys = (1..sorted.len()).map_while(|count| Survey::of(&sorted[..count]).ok());
    surveys.find_map(|survey| survey.holes.check_cover(size, true).err())
}

operation! {
    /// Cuts the layout into tiles: the result is `(within a tile, which tile)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((8, 6), (1, 8));
    /// assert_eq!(a.logical_divide((4, 2)).to_string(), "((4,2),(2,3)):((1,4),(8,16))");
    /// ```
    fn logical_divide / try_logical_divide(a, tiler: impl Into<DynTiler>) as Divide = DIVIDING.by_mode(a, &tiler.into())
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((t0, t1), (r0, r1))`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((8, 6), (1, 8));
    /// assert_eq!(a.zipped_divide((4, 2)).to_string(), "((4,2),(2,3)):((1,8),(4,16))");
    /// ```
    fn zipped_divide / try_zipped_divide(a, tiler: impl Into<DynTiler>) as Divide = DIVIDING.zipped(a, &tiler.into())
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((t0, t1), r0, r1)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).tiled_divide((4, 2)).to_string(), "((4,2),2,3):((1,8),4,16)");
    /// ```
    fn tiled_divide / try_tiled_divide(a, tiler: impl Into<DynTiler>) as Divide = DIVIDING.tiled(a, &tiler.into())
}

operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `(t0, t1, r0, r1)`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).flat_divide((4, 2)).to_string(), "(4,2,2,3):(1,8,4,16)");
    /// ```
    fn flat_divide / try_flat_divide(a, tiler: impl Into<DynTiler>) as Divide = DIVIDING.flattest(a, &tiler.into())
}
