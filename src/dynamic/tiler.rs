//! Tilers as values.

use super::DynLayout;
use super::tuple::{DynTuple, from_sequences, write_list};
use crate::layout::Layout;
use crate::meta::{Extent, Shape, Stride, for_each_tuple};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeFull;

/// The second argument of a [`DynLayout`]'s composition, divide or product.
///
/// As with a typed [`Tiler`](crate::Tiler), it is made from a layout; an integer `n`, which means
/// `n:1`; the wildcard `..`; or a tuple, array, slice or vector with a tiler for each leading mode.
///
/// ```
/// use strida::prelude::*;
///
/// let tiler = DynTiler::from((layout!(2:4), .., 8));
/// assert_eq!(tiler.to_string(), "<2:4,_,8>");
/// assert_eq!("<2:4, _, 8>".parse(), Ok(tiler));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DynTiler(pub(super) Tiler);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Tiler {
    Layout(Box<DynLayout>),
    Extent(usize),
    Wildcard,
    ByMode(Vec<Tiler>),
    Overhang(Box<Tiler>),
}

impl DynTiler {
    /// Lets a composition or a divide reach past the end: see [`overhang`](crate::overhang).
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let rounded_up = DynLayout::new(10, 1).logical_divide(DynTiler::overhang(4));
    /// assert_eq!(rounded_up.to_string(), "(4,3):(1,4)");
    /// ```
    pub fn overhang(tiler: impl Into<Self>) -> Self {
        match tiler.into().0 {
            already @ Tiler::Overhang(_) => Self(already),
            tiler => Self(Tiler::Overhang(Box::new(tiler))),
        }
    }
}

impl fmt::Display for Tiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layout(layout) => write!(f, "{layout}"),
            Self::Extent(extent) => write!(f, "{extent}"),
            Self::Wildcard => f.write_str("_"),
            Self::ByMode(tilers) => write_list(f, ["<", ">"], tilers),
            Self::Overhang(tiler) => write!(f, "overhang({tiler})"),
        }
    }
}

/// CuTe's form: `<2:4,_,8>`.
impl fmt::Display for DynTiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for DynTiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<DynLayout> for DynTiler {
    fn from(layout: DynLayout) -> Self {
        Self(Tiler::Layout(Box::new(layout)))
    }
}

impl From<&DynLayout> for DynTiler {
    fn from(layout: &DynLayout) -> Self {
        layout.clone().into()
    }
}

impl<S: Shape, D: Stride> From<Layout<S, D>> for DynTiler {
    fn from(layout: Layout<S, D>) -> Self {
        DynLayout::from(layout).into()
    }
}

impl<E: Extent> From<E> for DynTiler {
    fn from(extent: E) -> Self {
        Self(Tiler::Extent(extent.get()))
    }
}

impl<T: Into<Self>> From<crate::algebra::Overhang<T>> for DynTiler {
    fn from(tiler: crate::algebra::Overhang<T>) -> Self {
        Self::overhang(tiler.0)
    }
}

impl From<RangeFull> for DynTiler {
    fn from(_: RangeFull) -> Self {
        Self(Tiler::Wildcard)
    }
}

impl From<DynTuple<usize>> for DynTiler {
    fn from(shape: DynTuple<usize>) -> Self {
        match shape {
            DynTuple::Leaf(extent) => extent.into(),
            DynTuple::Tuple(modes) => modes.into(),
        }
    }
}

impl From<&DynTiler> for DynTiler {
    fn from(tiler: &Self) -> Self {
        tiler.clone()
    }
}

impl<M: Into<Self>> FromIterator<M> for DynTiler {
    fn from_iter<I: IntoIterator<Item = M>>(tilers: I) -> Self {
        Self(Tiler::ByMode(tilers.into_iter().map(|tiler| tiler.into().0).collect()))
    }
}

from_sequences!([] DynTiler);

macro_rules! from_tuple {
    ($($M:ident $mode:ident),+) => {
        impl<$($M: Into<Self>),+> From<($($M,)+)> for DynTiler {
            fn from(($($mode,)+): ($($M,)+)) -> Self {
                Self(Tiler::ByMode(alloc::vec![$($mode.into().0),+]))
            }
        }
    };
}

for_each_tuple!(from_tuple);
