//! Nested tuples as values.

use crate::meta::{Extent, for_each_tuple};
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeFull;

/// A leaf, or a tuple of any rank and nesting: what a [`DynLayout`](crate::DynLayout) takes where
/// a typed layout takes a native tuple.
///
/// | Leaf | Use |
/// |---|---|
/// | `usize` | a shape, a coordinate or an order |
/// | `isize` | a stride |
/// | `Option<usize>` | a coordinate to slice with, where `None` is the wildcard `..` |
///
/// Integers, native tuples, arrays, slices and vectors convert into one, and each of the three
/// parses from CuTe's notation.
///
/// ```
/// use strida::DynTuple;
///
/// let shape: DynTuple<usize> = (4, [2, 3]).into();
/// assert_eq!(shape.to_string(), "(4,(2,3))");
/// assert_eq!("(4, (2, 3))".parse(), Ok(shape));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DynTuple<T> {
    /// A bare integer.
    Leaf(T),
    /// The modes. A tuple of one is not its mode.
    Tuple(Vec<DynTuple<T>>),
}

impl<T> DynTuple<T> {
    /// The top-level modes. A leaf is its own only mode.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::<usize>::from((4, (2, 3))).modes()[1].to_string(), "(2,3)");
    /// ```
    pub fn modes(&self) -> &[Self] {
        match self {
            Self::Leaf(_) => core::slice::from_ref(self),
            Self::Tuple(modes) => modes,
        }
    }

    /// The leaves, from left to right.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert!(DynTuple::<usize>::from((4, (2, 3))).leaves().eq(&[4, 2, 3]));
    /// ```
    pub fn leaves(&self) -> impl Iterator<Item = &T> {
        let mut waiting = alloc::vec![self];
        core::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    Self::Leaf(leaf) => return Some(leaf),
                    Self::Tuple(modes) => waiting.extend(modes.iter().rev()),
                }
            }
        })
    }
}

/// Writes `items` between `brackets`, with commas between them.
pub(super) fn write_list(f: &mut fmt::Formatter<'_>, brackets: [&str; 2], items: &[impl fmt::Display]) -> fmt::Result {
    f.write_str(brackets[0])?;
    for (k, item) in items.iter().enumerate() {
        write!(f, "{}{item}", if k == 0 { "" } else { "," })?;
    }
    f.write_str(brackets[1])
}

/// CuTe's form: `(4,(2,3))`.
impl<T: fmt::Display> fmt::Display for DynTuple<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Leaf(leaf) => write!(f, "{leaf}"),
            Self::Tuple(modes) => write_list(f, ["(", ")"], modes),
        }
    }
}

impl<E: Extent> From<E> for DynTuple<usize> {
    fn from(extent: E) -> Self {
        Self::Leaf(extent.get())
    }
}

impl From<isize> for DynTuple<isize> {
    fn from(stride: isize) -> Self {
        Self::Leaf(stride)
    }
}

impl<E: Extent> From<E> for DynTuple<Option<usize>> {
    fn from(coord: E) -> Self {
        Self::Leaf(Some(coord.get()))
    }
}

impl From<RangeFull> for DynTuple<Option<usize>> {
    fn from(_: RangeFull) -> Self {
        Self::Leaf(None)
    }
}

impl<T: Clone> From<&DynTuple<T>> for DynTuple<T> {
    fn from(tuple: &Self) -> Self {
        tuple.clone()
    }
}

impl<T, M: Into<Self>> FromIterator<M> for DynTuple<T> {
    fn from_iter<I: IntoIterator<Item = M>>(modes: I) -> Self {
        Self::Tuple(modes.into_iter().map(M::into).collect())
    }
}

/// Converts each kind of sequence into `$Target`, which collects its modes.
macro_rules! from_sequences {
    ([$($T:ident)?] $Target:ty) => {
        impl<$($T,)? M: Into<Self>> From<alloc::vec::Vec<M>> for $Target {
            fn from(modes: alloc::vec::Vec<M>) -> Self {
                modes.into_iter().collect()
            }
        }

        impl<$($T,)? M: Into<Self>, const N: usize> From<[M; N]> for $Target {
            fn from(modes: [M; N]) -> Self {
                modes.into_iter().collect()
            }
        }

        impl<$($T,)? M: Into<Self> + Clone> From<&[M]> for $Target {
            fn from(modes: &[M]) -> Self {
                modes.iter().cloned().collect()
            }
        }

        impl<$($T)?> From<()> for $Target {
            fn from((): ()) -> Self {
                core::iter::empty::<Self>().collect()
            }
        }
    };
}
pub(super) use from_sequences;

from_sequences!([T] DynTuple<T>);

macro_rules! from_tuple {
    ($($M:ident $mode:ident),+) => {
        impl<T, $($M: Into<Self>),+> From<($($M,)+)> for DynTuple<T> {
            fn from(($($mode,)+): ($($M,)+)) -> Self {
                Self::Tuple(alloc::vec![$($mode.into()),+])
            }
        }
    };
}

for_each_tuple!(from_tuple);
