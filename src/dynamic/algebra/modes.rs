//! Picking and grouping top-level modes.

use super::join::tuple_of;
use super::operation::operation;
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Cause, Fault, require};
use core::ops::Range;

#[inline]
pub fn mode_of(a: Part<'_>, k: usize) -> Result<Part<'_>, Fault> {
    a.modes().nth(k).ok_or_else(|| Cause::ModeRange.of(k, a.rank()))
}

fn select(a: Part<'_>, numbers: &[usize]) -> Result<Draft, Fault> {
    let mut out = Draft::new();
    out.push_tuple(|out| numbers.iter().try_for_each(|&k| mode_of(a, k).map(|mode| out.push(mode))))?;
    Ok(out)
}

fn take(a: Part<'_>, Range { start, end }: Range<usize>) -> Result<Draft, Fault> {
    require(start <= end && end <= a.rank(), Cause::BadModeSpan.of(start, end))?;
    Ok(tuple_of(a.modes().take(end).skip(start)))
}

fn group(a: Part<'_>, range: Range<usize>) -> Result<Draft, Fault> {
    let grouped = take(a, range.clone())?;
    // As in CuTe, an empty range adds no mode.
    let grouped = (!range.is_empty()).then(|| grouped.root());
    Ok(tuple_of(a.modes().take(range.start).chain(grouped).chain(a.modes().skip(range.end))))
}

operation! {
    /// Top-level mode `k`, as a layout of its own. A bare integer is its own mode 0.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3, 4), (1, 2, 6)).mode(1).to_string(), "3:2");
    /// ```
    fn mode / try_mode(a, k: usize) as Select = mode_of(a, k).map(Part::to_draft)
}

operation! {
    /// The tuple of the modes with these numbers, in this order.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3, 4), (1, 2, 6)).select(&[2, 0]).to_string(), "(4,2):(6,1)");
    /// ```
    fn select / try_select(a, modes: &[usize]) as Select = select(a, modes)
}

operation! {
    /// The tuple of the modes in `range`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3, 4), (1, 2, 6)).take(1..3).to_string(), "(3,4):(2,6)");
    /// ```
    fn take / try_take(a, range: Range<usize>) as Take = take(a, range)
}

operation! {
    /// Nests the modes in `range` into one.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, 3, 4), (1, 2, 6)).group(1..3).to_string(), "(2,(3,4)):(1,(2,6))");
    /// ```
    fn group / try_group(a, range: Range<usize>) as Group = group(a, range)
}
