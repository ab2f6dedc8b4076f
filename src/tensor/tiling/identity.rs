//! The tensor whose element at each coordinate is that coordinate.

use super::partition::PartitionBy;
use crate::algebra::Slice;
use crate::error::{Verb, or_panic};
use crate::flat::FlatLeaf;
use crate::layout::{IsLayout, Layout};
use crate::meta::{
    Array, ArrayOf, Bare, Extent, Fine, INTERNAL, IfNode, Int, IsLeaf, Leaf, Map, Mapped, Nat, Node, Rank, Shape,
    Sizes, U0, bare, count,
};
use crate::shape::{CoordOf, InRange, ShapeOps, measurable};
use crate::tensor::storage::mapping::Strided;

/// The coordinates of the shape `S`, laid out by `L`: from [`identity`].
///
/// Divided, sliced and partitioned like a tensor, it tells where each element came from. It has
/// no memory to overrun, so it may follow an [`overhang`](crate::overhang).
#[derive(Clone, Copy)]
pub struct Identity<S: Shape, L: IsLayout> {
    shape: S,
    /// For each top-level mode of `S`, the layout that gives its coordinate, and an offset.
    modes: ArrayOf<(L, isize), Rank<Bare<S>>>,
}

pub struct ToCoordinate;

impl Map for ToCoordinate {
    type Out<S: Extent, D: Int> = Leaf<usize, U0>;
    type Status<S: Extent, D: Int> = Fine;
}

/// A `usize` for each top-level mode of `S`.
pub type Coordinate<S> = <Mapped<IfNode<IsLeaf<Bare<S>>, Bare<S>, Sizes<Bare<S>>>, ToCoordinate> as Node>::Shape;

/// The coordinates of `shape`, as a tensor.
///
/// ```
/// # use strida::prelude::*;
/// let tiles = identity((5, 3)).derive(|layout| layout.zipped_divide(overhang(shape!(4, 2))));
/// let corner = tiles.slice((.., (1, 1)));
/// assert_eq!((corner.get(0), corner.contains(0)), ((4, 2), true));
/// assert_eq!((corner.get(1), corner.contains(1)), ((5, 2), false));
/// ```
#[doc(alias = "make_identity_tensor")]
#[inline]
#[track_caller]
pub fn identity<S: Shape>(shape: S) -> Identity<S, Strided<S>> {
    const { assert!(<Rank<Bare<S>> as Nat>::VALUE > 0, "cannot list the coordinates of a shape with no mode") };
    let node = or_panic(measurable(shape));
    let mut modes = ArrayOf::<_, Rank<Bare<S>>>::filled((Layout::from_leaves(node.leaves().slice()), 0));
    let mut counts = ArrayOf::<usize, Rank<Bare<S>>>::filled(0);
    leaf_counts(node, counts.slice_mut());
    let mut start = 0;
    for ((layout, _), &count) in modes.slice_mut().iter_mut().zip(counts.slice()) {
        let (mut leaves, mut stride) = (node.leaves(), 1);
        for leaf in &mut leaves.slice_mut()[start..start + count] {
            leaf.stride = stride;
            stride *= leaf.extent as isize;
        }
        *layout = Layout::from_leaves(leaves.slice());
        start += count;
    }
    Identity { shape, modes }
}

/// Writes how many leaves each top-level mode has.
#[inline]
fn leaf_counts<A: Node>(node: A, out: &mut [usize]) {
    if let [first, rest @ ..] = out {
        *first = count::<A::Head>();
        leaf_counts(node.tail(), rest);
    }
}

impl<S: Shape, L: IsLayout> Identity<S, L> {
    #[inline]
    fn each<M: IsLayout>(self, f: impl Fn(L) -> (M, isize)) -> Identity<S, M> {
        let mut modes = ArrayOf::<_, Rank<Bare<S>>>::filled(f(self.modes.slice()[0].0));
        for (new, &(layout, offset)) in modes.slice_mut().iter_mut().zip(self.modes.slice()) {
            let (layout, further) = f(layout);
            *new = (layout, offset + further);
        }
        Identity { shape: self.shape, modes }
    }

    /// The coordinates under a layout operation, such as a divide or a composition.
    #[inline]
    pub fn derive<M: IsLayout>(self, operation: impl Fn(L) -> M) -> Identity<S, M> {
        self.each(|layout| (operation(layout), 0))
    }

    /// The coordinates under the wildcards `..`, as for a view.
    #[inline]
    #[track_caller]
    pub fn slice<C: Clone, O: IsLayout>(self, coord: C) -> Identity<S, O>
    where
        L: Slice<C, Output = O>,
    {
        self.each(|layout| layout.slice(coord.clone()))
    }

    /// The coordinates of thread `id`, as for a view.
    #[inline]
    #[track_caller]
    pub fn partition<Threads: Copy, O: IsLayout>(self, threads: Threads, id: usize) -> Identity<S, O>
    where
        L: PartitionBy<Threads, Output = O>,
    {
        self.each(|layout| or_panic(layout.part_of(threads, id, INTERNAL)))
    }

    /// The count of elements.
    #[inline]
    pub fn size(self) -> usize {
        self.modes.slice()[0].0.size()
    }

    /// The element at `coord`: a coordinate of the original shape, which may lie past its end.
    ///
    /// # Panics
    ///
    /// If `coord` is out of range.
    #[inline]
    #[track_caller]
    pub fn get<C: CoordOf<L::Shape>>(self, coord: C) -> Coordinate<S> {
        let in_range = bare(coord).matches::<InRange, _>(self.modes.slice()[0].0.node());
        or_panic(in_range.map_err(|fault| fault.during(Verb::Index)));
        let mut digits = ArrayOf::<FlatLeaf, Rank<Bare<S>>>::filled(FlatLeaf::UNIT);
        for (digit, &(layout, offset)) in digits.slice_mut().iter_mut().zip(self.modes.slice()) {
            digit.extent = offset.wrapping_add(layout.offset(coord)) as usize;
        }
        Shape::read_extents(&mut digits.slice())
    }

    /// Whether the element at `coord` lies inside the original shape.
    #[doc(alias = "elem_less")]
    #[inline]
    #[track_caller]
    pub fn contains<C: CoordOf<L::Shape>>(self, coord: C) -> bool {
        let (digits, sizes) = (bare(self.get(coord)).leaves(), bare(self.shape).sizes().leaves());
        digits.slice().iter().zip(sizes.slice()).all(|(digit, size)| digit.extent < size.extent)
    }

    /// The elements in index order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Coordinate<S>> {
        (0..self.size()).map(move |index| self.get(index))
    }
}

impl<S: Shape, L: IsLayout> core::fmt::Debug for Identity<S, L> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Identity").field("shape", &format_args!("{}", self.shape.display())).finish_non_exhaustive()
    }
}
