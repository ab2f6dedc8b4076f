//! What shapes and coordinates can do on their own.

mod arithmetic;
mod congruence;
mod coord;
mod stride;

pub(crate) use arithmetic::RoundUp;
pub use arithmetic::{CeilDiv, CeilQuotient, ShapeDiv, ceil_div, shape_div, try_ceil_div, try_shape_div};
pub use congruence::{Congruent, ShapeFor, StrideFor};
pub use coord::CoordOf;
pub(crate) use coord::{AnyShape, Digits, InRange};
pub use stride::negate;

use crate::error::{Cause, Error, Verb, or_panic};
use crate::flat;
use crate::meta::{Array, Bare, Dealt, Half, Matched, Nat, Node, Rank, Shape, Sizes, bare, is_fine, shape_of};
use core::fmt;

/// The shape `S`, with each top-level mode replaced by its size.
pub type ModeSizes<S> = <Sizes<Bare<S>> as Node>::Shape;

/// The coordinate of shape `S` that the index or coarser coordinate `C` stands for.
pub type FineCoord<S, C> = <Dealt<Bare<S>, Digits, Bare<C>> as Node>::Shape;

/// The methods of every [`Shape`].
pub trait ShapeOps: Shape {
    /// The product of the extents.
    ///
    /// # Panics
    ///
    /// If it does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(4, (2, 3)).size(), 24);
    /// ```
    #[doc(alias = "product")]
    #[inline]
    #[track_caller]
    fn size(self) -> usize {
        or_panic(measurable(self)).size()
    }

    /// The count of top-level modes, which is 1 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(4, (2, 3)).rank(), 2);
    /// ```
    #[inline]
    fn rank(self) -> usize {
        <Rank<Bare<Self>> as Nat>::VALUE
    }

    /// How deep the tuples nest, which is 0 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(4, (2, 3)).depth(), 2);
    /// ```
    #[inline]
    fn depth(self) -> usize {
        <<Bare<Self> as Node>::Depth as Nat>::VALUE
    }

    /// The tuple of the sizes of the top-level modes.
    ///
    /// # Panics
    ///
    /// If the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(4, (2, 3)).product_each(), shape!(4, 6));
    /// ```
    #[inline]
    #[track_caller]
    fn product_each(self) -> ModeSizes<Self> {
        shape_of(or_panic(measurable(self)).sizes())
    }

    /// The coordinate, congruent with this shape, of an index or a coarser coordinate. The first
    /// mode runs fastest, and the last takes whatever is past the end.
    ///
    /// # Panics
    ///
    /// If the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(3, (2, 3)).coord_of(16), (1, (1, 2)));
    /// assert_eq!(shape!(3, (2, 3)).coord_of((1, 5)), (1, (1, 2)));
    /// ```
    #[doc(alias = "idx2crd")]
    #[inline]
    #[track_caller]
    fn coord_of<C: CoordOf<Self>>(self, index: C) -> FineCoord<Self, C> {
        let shape = or_panic(measurable(self));
        let mut digits = shape.leaves();
        or_panic(shape.deal::<Digits, _>(bare(index), digits.slice_mut()).map_err(|fault| fault.during(Verb::Index)));
        Shape::read_extents(&mut digits.slice())
    }

    /// The index of a coordinate: the inverse of [`coord_of`](Self::coord_of).
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range, or the size does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(shape!(3, (2, 3)).index_of((1, (1, 2))), 16);
    /// ```
    #[doc(alias = "crd2idx")]
    #[inline]
    #[track_caller]
    fn index_of<C: CoordOf<Self>>(self, coord: C) -> usize {
        or_panic(self.try_index_of(coord))
    }

    /// [`index_of`](Self::index_of), with an error for a coordinate out of range.
    #[inline]
    fn try_index_of<C: CoordOf<Self>>(self, coord: C) -> Result<usize, Error> {
        let shape = measurable(self)?;
        bare(coord).matches::<InRange, _>(shape).map_err(|fault| fault.during(Verb::Index))?;
        let mut strided = shape.leaves();
        flat::compact(shape.leaves().slice(), strided.slice_mut(), |k, _| Some(k));
        Ok(bare(coord).locate(Self::Zip::<usize>::from_leaves(strided.slice())) as usize)
    }

    /// Whether `other` nests in the same way.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert!(shape!(4, (2, 3)).congruent(shape!(1, (7, 7))));
    /// assert!(!shape!(4, (2, 3)).congruent(shape!(4, 6)));
    /// ```
    #[inline]
    fn congruent<Other: Shape>(self, _other: Other) -> bool {
        is_fine::<Matched<Bare<Self>, congruence::Congruent, Bare<Other>>>()
    }

    /// Whether every coordinate of this shape is one of `finer`, which has the same size.
    ///
    /// # Panics
    ///
    /// If the size of `finer` does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert!(shape!(4, 6).compatible(shape!(4, (2, 3))));
    /// assert!(!shape!(4, (2, 3)).compatible(shape!(4, 6)));
    /// ```
    #[inline]
    #[track_caller]
    fn compatible<Other: Shape>(self, finer: Other) -> bool {
        is_fine::<Matched<Bare<Self>, congruence::Refines, Bare<Other>>>()
            && bare(self).matches::<congruence::Refines, _>(or_panic(measurable(finer))).is_ok()
    }

    /// The sum of the products of these leaves and those of a congruent stride.
    ///
    /// # Panics
    ///
    /// If it does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!((1, (2, 3)).inner_product((10, (-1, 100))), 308);
    /// ```
    #[inline]
    #[track_caller]
    fn inner_product<D: StrideFor<Self>>(self, stride: D) -> isize {
        let leaves = stride.convert().map(|stride| self.zip(stride).leaves());
        let sum =
            leaves.and_then(|leaves| flat::inner_product(leaves.slice().iter().map(|leaf| (leaf.extent, leaf.stride))));
        or_panic(sum.ok_or(Cause::TooLarge.fault().during(Verb::Multiply)))
    }

    /// Prints as CuTe does, with `_` before a static integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!((shape!(4), 8).display().to_string(), "(_4,8)");
    /// ```
    #[doc(alias = "print")]
    #[inline]
    fn display(self) -> impl fmt::Display + Copy {
        Printed(bare(self))
    }
}

impl<S: Shape> ShapeOps for S {}

#[derive(Clone, Copy)]
struct Printed<A>(A);

impl<A: Node> fmt::Display for Printed<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.print(Half::Shape, false, f)
    }
}

/// The shape as a node, if its size fits `isize`.
#[inline]
pub(crate) fn measurable<S: Shape>(shape: S) -> Result<Bare<S>, Error> {
    let node = bare(shape);
    flat::validate(node.leaves().slice()).map_err(|fault| fault.during(Verb::Build))?;
    Ok(node)
}
