//! What NumPy and einops do to the axes of an array, for a rank that is known only at run time.
//! With up to 8 leaves, none of it allocates.

use super::DynLayout;
use super::algebra::{merged, mode_of, packed, trace, tuple_of};
use super::tree::{Draft, Part, PerLeaf};
use crate::algebra::range_within;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::pattern::text::{DOTS, Flaw, Item, MOST, Pattern};
use crate::pattern::typed::infer;
use core::cmp::Reverse;
use core::ops::{Range, RangeBounds};

impl DynLayout {
    /// The layout under an einops pattern, with the `sizes` of some of its names: see
    /// [`rearrange!`](crate::rearrange!).
    ///
    /// # Panics
    ///
    /// Where that macro would refuse.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let heads = DynLayout::row_major([4, 6]).rearrange("t (h d) -> h t d", &[("h", 2)]);
    /// assert_eq!(heads.to_string(), "(2,4,3):(3,6,1)");
    /// ```
    #[track_caller]
    pub fn rearrange(&self, pattern: &str, sizes: &[(&str, usize)]) -> Self {
        or_panic(self.try_rearrange(pattern, sizes))
    }

    /// [`rearrange`](Self::rearrange), with an error in place of a panic.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let refusal = DynLayout::row_major([4, 6]).try_rearrange("a b -> b c", &[]).unwrap_err();
    /// assert_eq!(refusal.to_string(), "cannot rearrange: `c` is unknown: it is not on the left");
    /// ```
    pub fn try_rearrange(&self, pattern: &str, sizes: &[(&str, usize)]) -> Result<Self, Error> {
        self.rearranged(pattern, |pattern| pattern.sizes(sizes))
    }

    /// `sizes` gives the size of each name on the left, where it has one.
    pub(crate) fn rearranged<'a>(
        &self,
        text: &'a str,
        sizes: impl FnOnce(&Pattern<'a>) -> Result<[Option<usize>; MOST], Flaw<'a>>,
    ) -> Result<Self, Error> {
        let refusal = |(cause, word): Flaw| cause.in_pattern(word);
        let pattern = Pattern::read(text).map_err(refusal)?;
        let axes = axes(self.root(), &pattern, &sizes(&pattern).map_err(refusal)?);
        Self::checked(axes.map(|axes| arranged(axes.root(), &pattern)), Verb::Rearrange)
    }

    /// The layout with these extents that has the same offsets in NumPy's order, in which the last
    /// mode runs fastest. Where no single stride serves, a mode is nested.
    ///
    /// # Panics
    ///
    /// If the size differs, or a mode would take in a part of a leaf that does not divide it.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::row_major([4, 6]).reshape(&[8, 3]).to_string(), "(8,3):(3,1)");
    /// assert_eq!(DynLayout::col_major([4, 6]).reshape(&[8, 3]).to_string(), "((2,4),3):((12,1),4)");
    /// ```
    #[track_caller]
    pub fn reshape(&self, extents: &[usize]) -> Self {
        or_panic(self.try_reshape(extents))
    }

    /// [`reshape`](Self::reshape), with an error in place of a panic.
    pub fn try_reshape(&self, extents: &[usize]) -> Result<Self, Error> {
        let shape: PerLeaf<_> = extents.iter().map(|&extent| FlatLeaf::known(extent, 0)).collect();
        let modes: PerLeaf<_> = self.leaves_by_mode().collect();
        let fastest_first: PerLeaf<_> = modes.iter().rev().flat_map(|leaves| leaves.iter().copied()).collect();
        let reshaped = flat::validate(&shape).and_then(|()| {
            require(self.size() == flat::size(&shape), Cause::SizeMismatch.of(self.size(), flat::size(&shape)))?;
            split(&fastest_first, &shape)
        });
        Self::checked(reshaped, Verb::Reshape)
    }

    /// The layout with every `step`th coordinate in a `range` of one mode, and the offset at which
    /// it starts. A negative step starts at the end of the range.
    ///
    /// # Panics
    ///
    /// If the mode is missing or nested, the range is not within it, or `step` is 0.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let (odd_columns, offset) = DynLayout::row_major([4, 6]).narrow(1, 1.., 2);
    /// assert_eq!((odd_columns.to_string().as_str(), offset), ("(4,3):(6,2)", 1));
    /// ```
    #[doc(alias = "slice_axis", alias = "flip", alias = "step_by")]
    #[track_caller]
    pub fn narrow(&self, mode: usize, range: impl RangeBounds<usize>, step: isize) -> (Self, isize) {
        or_panic(self.try_narrow(mode, range, step))
    }

    /// [`narrow`](Self::narrow), with an error in place of a panic.
    pub fn try_narrow(&self, mode: usize, range: impl RangeBounds<usize>, step: isize) -> Result<(Self, isize), Error> {
        let narrowed = || {
            let old = mode_of(self.root(), mode)?.as_leaf().ok_or(Cause::NestedMode.of(mode, 0))?;
            let Range { start, end } = range_within(range, old.extent)?;
            require(step != 0, Cause::ZeroExtent.fault())?;
            let extent = (end - start).div_ceil(step.unsigned_abs());
            let mut tree = self.root().to_draft();
            tree.leaves[self.leaves_by_mode().take(mode).map(<[_]>::len).sum::<usize>()] =
                FlatLeaf::known(extent, flat::scale(old.stride, step.unsigned_abs(), extent)? * step.signum());
            let first = if extent == 0 {
                0
            } else if step < 0 {
                end - 1
            } else {
                start
            };
            Ok((Self::trusted(tree), first as isize * old.stride))
        };
        narrowed().map_err(|fault: Fault| fault.during(Verb::Narrow))
    }

    /// Splits off one mode: it gives a tuple of that mode alone, and a tuple of the others.
    pub(crate) fn apart(&self, mode: usize) -> Result<(Self, Self), Fault> {
        let (modes, one) = (self.root().modes(), mode_of(self.root(), mode)?);
        Ok((
            Self::trusted(tuple_of([one])),
            Self::trusted(tuple_of(modes.clone().take(mode).chain(modes.skip(mode + 1)))),
        ))
    }

    /// The layout whose modes have these sizes by NumPy's rule: the last modes are paired, and one
    /// of size 1 stretches.
    pub(crate) fn broadcast_to(&self, sizes: &[usize]) -> Result<Self, Error> {
        let stretched = |out: &mut Draft| {
            let added =
                sizes.len().checked_sub(self.rank()).ok_or(Cause::BroadcastRank.of(self.rank(), sizes.len()))?;
            for (mode, &size) in core::iter::repeat_n(Part::UNIT, added).chain(self.root().modes()).zip(sizes) {
                match mode.size() {
                    1 => out.push_leaf(FlatLeaf::known(size, 0)),
                    own => require(own == size, Cause::BroadcastSize.of(own, size)).map(|()| out.push(mode))?,
                }
            }
            Ok(())
        };
        let mut tree = Draft::new();
        Self::checked(tree.push_tuple(stretched).map(|()| tree), Verb::Broadcast)
    }

    /// The compact layout of these extents, whose product is valid, with the first or the last one fastest.
    pub(crate) fn compact(extents: impl Iterator<Item = usize>, last_fastest: bool) -> Self {
        let shape = Draft::of_tuple(extents.map(|extent| FlatLeaf::known(extent, 0)));
        Self::trusted(packed(shape, |k, _| Some(if last_fastest { !k } else { k })))
    }
}

fn names(item: Item) -> Range<usize> {
    item.start.into()..item.end.into()
}

/// The tuple of the axes that the left side makes of `a`. For `...` that is a tuple of modes.
fn axes(a: Part<'_>, pattern: &Pattern<'_>, sizes: &[Option<usize>]) -> Result<Draft, Fault> {
    let dots = pattern.left.find(DOTS);
    let named = pattern.left.items().len() - usize::from(dots.is_some());
    let rank = a.rank();
    require(named == rank || (dots.is_some() && named < rank), Cause::PatternRank.of(named, rank))?;
    let (mut modes, mut axes) = (a.modes(), Draft::new());
    axes.push_tuple(|axes| {
        for &item in pattern.left.items() {
            if dots.is_some_and(|dots| names(item).contains(&dots)) {
                axes.push_tuple(|out| out.push_each(modes.by_ref().take(rank - named)));
                continue;
            }
            let mode = modes.next().expect("the ranks agree");
            let as_leaf = |size: &Option<usize>| size.map_or(FlatLeaf::known(1, 1), |size| FlatLeaf::known(size, 0));
            let mut group: PerLeaf<_> = sizes[names(item)].iter().map(as_leaf).collect();
            infer(&mut group, mode.size())?;
            match group.len() {
                1 => axes.push(mode),
                _ => axes.push_each(split(mode.leaves, flat::know_all(&mut group))?.root().modes()),
            }
        }
        Ok(())
    })?;
    Ok(axes)
}

/// The tuple that steps through `leaves` with the extents of `shape`, of which the last runs fastest.
/// The sizes are equal.
fn split(leaves: &[FlatLeaf], shape: &[FlatLeaf]) -> Result<Draft, Fault> {
    let positions = packed(Draft::of_tuple(shape.iter().copied()), |k, _| Some(Reverse(k)));
    if flat::size(shape) == 0 {
        return Ok(positions);
    }
    let mut modes = Draft::new();
    trace(&merged(leaves, false), positions.root(), &mut modes).map_err(|_| Cause::UnevenGroup.fault())?;
    Ok(modes)
}

/// The tuple of the modes that the right side makes of the axes.
fn arranged(axes: Part<'_>, pattern: &Pattern<'_>) -> Draft {
    Draft::written(|out| {
        out.push_tuple(|out| {
            for &item in pattern.right.items() {
                let mut modes = PerLeaf::new();
                for &name in &pattern.right.names()[names(item)] {
                    let axis = pattern.left.find(name).and_then(|place| axes.modes().nth(place));
                    let axis = axis.expect("both sides have the same names");
                    if name == DOTS { modes.extend(axis.modes()) } else { modes.push(axis) }
                }
                match modes.len() {
                    0 if item.is_group => out.push(Part::UNIT),
                    2.. if item.is_group => out.push_tuple(|out| out.push_each(modes.into_iter().rev())),
                    _ => out.push_each(modes),
                }
            }
        });
    })
}
