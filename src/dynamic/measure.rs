//! Measuring and comparing shapes: the methods of [`ShapeOps`](crate::ShapeOps), on values.

use super::shape::measurable;
use super::{DynLayout, DynTuple};
use crate::error::{Cause, Error, Verb, or_panic};
use crate::flat;

impl<T> DynTuple<T> {
    /// The count of top-level modes, which is 1 for a bare integer.
    pub fn rank(&self) -> usize {
        self.modes().len()
    }

    /// How deep the tuples nest, which is 0 for a bare integer.
    pub fn depth(&self) -> usize {
        match self {
            Self::Leaf(_) => 0,
            Self::Tuple(modes) => 1 + modes.iter().map(Self::depth).max().unwrap_or(0),
        }
    }

    /// Whether `other` nests in the same way.
    pub fn congruent<U>(&self, other: &DynTuple<U>) -> bool {
        self.matches(other, &|_, other| matches!(other, DynTuple::Leaf(_)))
    }

    /// Whether `other` nests as `self` does or more finely, and `accept` holds for each leaf and its part of `other`.
    fn matches<U>(&self, other: &DynTuple<U>, accept: &impl Fn(&T, &DynTuple<U>) -> bool) -> bool {
        match (self, other) {
            (Self::Leaf(leaf), _) => accept(leaf, other),
            (Self::Tuple(ours), DynTuple::Tuple(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| ours.matches(theirs, accept))
            }
            (Self::Tuple(_), DynTuple::Leaf(_)) => false,
        }
    }
}

impl DynTuple<usize> {
    /// The product of the extents. It panics if that does not fit `isize`.
    #[track_caller]
    pub fn size(&self) -> usize {
        or_panic(measurable(self));
        self.leaves().product()
    }

    /// The tuple of the sizes of the top-level modes. It panics if one does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::from((3, (2, 3))).product_each().to_string(), "(3,6)");
    /// ```
    #[track_caller]
    pub fn product_each(&self) -> Self {
        self.modes().iter().map(Self::size).collect()
    }

    /// Whether every coordinate of this shape is one of `finer`, which has the same size. It
    /// panics if the size of a mode of `finer` does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert!(DynTuple::from((3, 6)).compatible(&(3, (2, 3)).into()));
    /// ```
    #[track_caller]
    pub fn compatible(&self, finer: &Self) -> bool {
        self.matches(finer, &|&extent, finer| extent == finer.size())
    }

    /// The index of a coordinate: the inverse of [`coord_of`](Self::coord_of). It panics if the
    /// coordinate is out of range or of the wrong rank, or the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::from((3, (2, 3))).index_of((1, (1, 2))), 16);
    /// ```
    #[doc(alias = "crd2idx")]
    #[track_caller]
    pub fn index_of(&self, coord: impl Into<Self>) -> usize {
        or_panic(self.try_index_of(coord))
    }

    /// [`index_of`](Self::index_of), with an error in place of a panic.
    pub fn try_index_of(&self, coord: impl Into<Self>) -> Result<usize, Error> {
        DynLayout::try_col_major(self)?.try_index(coord)
    }

    /// The sum of the products of these leaves and those of `stride`. It panics if the two are not
    /// congruent, or the sum does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynTuple;
    /// assert_eq!(DynTuple::<usize>::from((1, 2)).inner_product(&(8, -1).into()), 6);
    /// ```
    #[track_caller]
    pub fn inner_product(&self, stride: &DynTuple<isize>) -> isize {
        let sum = match self.congruent(stride) {
            true => flat::inner_product(self.leaves().copied().zip(stride.leaves().copied())).ok_or(Cause::TooLarge),
            false => Err(Cause::NestingNotCongruent),
        };
        or_panic(sum.map_err(|cause| cause.fault().during(Verb::Multiply)))
    }
}
