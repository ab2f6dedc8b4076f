//! What a shape can do on its own.

use super::DynTuple;
use super::index::locate;
use super::tree::Draft;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use crate::meta::{Deal, False, True};
use crate::shape::{Digits, RoundUp};
use alloc::vec::Vec;

type Shape = DynTuple<usize>;

impl DynTuple<usize> {
    /// The coordinate, congruent with this shape, of an index or a coarser coordinate: see
    /// [`ShapeOps::coord_of`](crate::ShapeOps::coord_of).
    ///
    /// # Panics
    ///
    /// If the coordinate is of the wrong rank, or the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::from((3, (2, 3))).coord_of(16).to_string(), "(1,(1,2))");
    /// ```
    #[doc(alias = "idx2crd")]
    #[track_caller]
    pub fn coord_of(&self, index: impl Into<Self>) -> Self {
        or_panic(self.try_coord_of(index))
    }

    /// [`coord_of`](Self::coord_of), with an error in place of a panic.
    pub fn try_coord_of(&self, index: impl Into<Self>) -> Result<Self, Error> {
        let (shape, index) = (measurable(self)?, index.into());
        let ranks_agree = locate(shape.root(), &index, |_, _| Ok(0));
        ranks_agree.and_then(|_| deal::<Digits>(self, &index)).map_err(|fault| fault.during(Verb::Index))
    }

    /// How many tiles of `by` cover this shape: see [`ceil_div`](crate::ceil_div).
    ///
    /// # Panics
    ///
    /// If a divisor is 0, `by` has modes to spare, or the size of either does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::from((10, 6)).ceil_div((4, 3)).to_string(), "(3,2)");
    /// ```
    #[track_caller]
    pub fn ceil_div(&self, by: impl Into<Self>) -> Self {
        or_panic(self.try_ceil_div(by))
    }

    /// [`ceil_div`](Self::ceil_div), with an error in place of a panic.
    pub fn try_ceil_div(&self, by: impl Into<Self>) -> Result<Self, Error> {
        divide::<RoundUp<False>>(self, &by.into())
    }

    /// [`ceil_div`](Self::ceil_div), where each extent must divide its divisor or be a multiple of
    /// it: see [`shape_div`](crate::shape_div).
    ///
    /// # Panics
    ///
    /// If neither of two numbers divides the other, and where `ceil_div` does.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::from((6, 2)).shape_div(3).to_string(), "(2,2)");
    /// ```
    #[track_caller]
    pub fn shape_div(&self, by: impl Into<Self>) -> Self {
        or_panic(self.try_shape_div(by))
    }

    /// [`shape_div`](Self::shape_div), with an error in place of a panic.
    pub fn try_shape_div(&self, by: impl Into<Self>) -> Result<Self, Error> {
        divide::<RoundUp<True>>(self, &by.into())
    }
}

/// The shape with strides of 0, if its size fits `isize`.
pub(super) fn bare(shape: &Shape) -> Result<Draft, Fault> {
    fn push(shape: &Shape, out: &mut Draft) {
        match shape {
            DynTuple::Leaf(extent) => out.push_leaf(FlatLeaf::known(*extent, 0)),
            DynTuple::Tuple(modes) => out.push_tuple(|out| modes.iter().for_each(|mode| push(mode, out))),
        }
    }
    let tree = Draft::written(|out| push(shape, out));
    flat::validate(&tree.leaves).map(|()| tree)
}

pub(super) fn measurable(shape: &Shape) -> Result<Draft, Error> {
    bare(shape).map_err(|fault| fault.during(Verb::Build))
}

fn divide<R: Deal>(shape: &Shape, by: &Shape) -> Result<Shape, Error> {
    measurable(shape).and(measurable(by))?;
    no_spare_modes(shape, by).and_then(|()| deal::<R>(shape, by)).map_err(|fault| fault.during(Verb::Divide))
}

fn no_spare_modes(shape: &Shape, by: &Shape) -> Result<(), Fault> {
    let (DynTuple::Tuple(modes), DynTuple::Tuple(divisors)) = (shape, by) else { return Ok(()) };
    require(divisors.len() <= modes.len(), Cause::TooManyModes.of(divisors.len(), modes.len()))?;
    modes.iter().zip(divisors).try_for_each(|(mode, divisor)| no_spare_modes(mode, divisor))
}

/// Splits `other` among the modes of `shape` by the rule `R`, as the typed algebra does: see [`Deal`].
fn deal<R: Deal>(shape: &Shape, other: &Shape) -> Result<Shape, Fault> {
    let size = |shape: &Shape| shape.leaves().product::<usize>();
    let modes = match shape {
        DynTuple::Leaf(extent) => return R::leaf(*extent, size(other)).map(DynTuple::Leaf),
        DynTuple::Tuple(modes) => modes,
    };
    let last = modes.iter().rposition(|mode| mode.leaves().next().is_some());
    let mut rest = if let DynTuple::Leaf(n) = other { *n } else { 1 };
    let dealt = modes.iter().enumerate().map(|(k, mode)| match other {
        DynTuple::Tuple(others) => deal::<R>(mode, others.get(k).unwrap_or(&DynTuple::Leaf(1))),
        DynTuple::Leaf(_) if Some(k) == last => deal::<R>(mode, &DynTuple::Leaf(rest)),
        DynTuple::Leaf(_) => {
            let share;
            (share, rest) = R::split(rest, size(mode));
            deal::<R>(mode, &DynTuple::Leaf(share))
        }
    });
    dealt.collect::<Result<Vec<_>, _>>().map(DynTuple::Tuple)
}
