//! The heap layout: construction, measures and printing.

use super::DynTuple;
use super::tree::{Draft, INLINE_LEAVES, Part};
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat::{self, FlatLeaf};
use core::fmt;
use core::hash::{Hash, Hasher};

/// A [`Layout`](struct@crate::Layout) as a heap value, of any rank and nesting. Needs the
/// feature `alloc`.
///
/// It has the typed operations under the same names. It knows every value, so it answers as an
/// all-static layout does, and refuses in the same words. Two layouts are equal if they are
/// spelled the same.
///
/// ```
/// use strida::prelude::*;
///
/// let a: DynLayout = "(8,6):(1,8)".parse()?;
/// let tiles = a.zipped_divide((4, 2));
/// assert_eq!(tiles.to_string(), "((4,2),(2,3)):((1,8),(4,16))");
/// assert_eq!(tiles, layout!((8, 6):(1, 8)).zipped_divide(shape!(4, 2)).into());
///
/// let error = a.try_zipped_divide((4, 4)).unwrap_err();
/// assert_eq!(error.to_string(), "cannot divide: 6 is not a multiple of 4");
/// # Ok::<(), ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DynLayout {
    // Invariant: it has one root, and its leaves pass `flat::validate`. Views rely on it.
    tree: Draft,
    // These follow from the tree, and are kept since each index into a view needs them.
    origin: usize,
    rank: u32,
    is_flat: bool,
}

impl DynLayout {
    /// Pairs a shape with a congruent stride.
    ///
    /// # Panics
    ///
    /// If they nest differently, or if the size or the span does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((4, (2, 3)), (-1, (4, 8))).to_string(), "(4,(2,3)):(-1,(4,8))");
    /// ```
    #[doc(alias = "make_layout")]
    #[track_caller]
    pub fn new(shape: impl Into<DynTuple<usize>>, stride: impl Into<DynTuple<isize>>) -> Self {
        or_panic(Self::try_new(shape, stride))
    }

    /// [`new`](Self::new), with an error in place of a panic.
    pub fn try_new(shape: impl Into<DynTuple<usize>>, stride: impl Into<DynTuple<isize>>) -> Result<Self, Error> {
        let mut tree = Draft::new();
        Self::checked(zip(&shape.into(), &stride.into(), &mut tree).map(|()| tree), Verb::Build)
    }

    /// The flat layout with a mode for each extent.
    ///
    /// # Panics
    ///
    /// If the lengths differ, or if the size or the span does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::from_slices(&[4, 8], &[8, 1]).to_string(), "(4,8):(8,1)");
    /// ```
    #[track_caller]
    pub fn from_slices(extents: &[usize], strides: &[isize]) -> Self {
        or_panic(Self::try_from_slices(extents, strides))
    }

    /// [`from_slices`](Self::from_slices), with an error in place of a panic.
    pub fn try_from_slices(extents: &[usize], strides: &[isize]) -> Result<Self, Error> {
        let (shape, stride) = (extents.len(), strides.len());
        let leaves = extents.iter().zip(strides).map(|(&extent, &stride)| FlatLeaf::known(extent, stride));
        let congruent = require(shape == stride, Cause::RankNotCongruent.of(shape, stride));
        Self::checked(congruent.map(|()| Draft::of_tuple(leaves)), Verb::Build)
    }

    /// The extents.
    pub fn shape(&self) -> DynTuple<usize> {
        unzip(self.root(), |leaf| leaf.extent)
    }

    /// The strides.
    pub fn stride(&self) -> DynTuple<isize> {
        unzip(self.root(), |leaf| leaf.stride)
    }

    /// The count of coordinates.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((4, (2, 3)), (1, (8, 16))).size(), 24);
    /// ```
    #[inline]
    pub fn size(&self) -> usize {
        flat::size(self.leaves())
    }

    /// The highest offset less the lowest, plus 1: how long a buffer must be. It is 0 for an
    /// empty layout.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((4, (2, 3)), (1, (8, 16))).cosize(), 44);
    /// ```
    pub fn cosize(&self) -> usize {
        flat::cosize(&self.tree.leaves)
    }

    /// The count of top-level modes, which is 1 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((4, (2, 3)), (1, (8, 16))).rank(), 2);
    /// ```
    #[inline]
    pub fn rank(&self) -> usize {
        self.rank as usize
    }

    /// How deep the tuples nest, which is 0 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((4, (2, 3)), (1, (8, 16))).depth(), 2);
    /// ```
    pub fn depth(&self) -> usize {
        self.root().depth()
    }

    /// The leaves, from left to right.
    #[inline]
    pub(crate) fn leaves(&self) -> &[FlatLeaf] {
        &self.tree.leaves
    }

    /// The leaves, if there are `rank` top-level modes and each is a leaf. It also gives `None` if a short list
    /// has spilled to the heap, so callers need a general path. For a constant `rank`, that saves asking where the list is.
    #[inline(always)]
    pub(crate) fn flat_leaves(&self, rank: usize) -> Option<&[FlatLeaf]> {
        let leaves = &self.tree.leaves;
        (self.is_flat && leaves.spilled() == (rank > INLINE_LEAVES) && leaves.len() == rank).then(|| leaves.as_slice())
    }

    /// Whether each top-level mode is a leaf.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// How far offset 0 is above the lowest offset. That is 0 for an empty layout.
    #[inline]
    pub(crate) fn origin(&self) -> usize {
        self.origin
    }

    /// The leaves of each top-level mode.
    #[inline]
    pub(crate) fn leaves_by_mode(&self) -> impl Iterator<Item = &[FlatLeaf]> {
        self.root().modes().map(|mode| mode.leaves)
    }

    #[inline]
    pub(super) fn root(&self) -> Part<'_> {
        self.tree.root()
    }

    /// The result of an operation that can refuse, or grow.
    #[inline(always)]
    pub(super) fn checked(result: Result<Draft, Fault>, verb: Verb) -> Result<Self, Error> {
        let valid = result.and_then(|tree| flat::validate(&tree.leaves).map(|()| Self::trusted(tree)));
        valid.map_err(|fault| fault.during(verb))
    }

    /// The result of an operation that is no larger than a valid layout, in size and in span.
    #[inline(always)]
    pub(super) fn trusted(tree: Draft) -> Self {
        debug_assert!(flat::validate(&tree.leaves).is_ok());
        let origin = if flat::size(&tree.leaves) == 0 { 0 } else { flat::lowest(&tree.leaves).unsigned_abs() };
        // Only the root may be a tuple.
        let is_flat = tree.marks.len() <= tree.leaves.len() + 2;
        let rank = if is_flat { tree.leaves.len() } else { tree.root().rank() };
        Self { origin, rank: u32::try_from(rank).expect("a layout has fewer than 2³² modes"), is_flat, tree }
    }
}

fn zip(shape: &DynTuple<usize>, stride: &DynTuple<isize>, out: &mut Draft) -> Result<(), Fault> {
    match (shape, stride) {
        (&DynTuple::Leaf(extent), &DynTuple::Leaf(stride)) => {
            out.push_leaf(FlatLeaf::known(extent, stride));
            Ok(())
        }
        (DynTuple::Tuple(shapes), DynTuple::Tuple(strides)) => {
            require(shapes.len() == strides.len(), Cause::RankNotCongruent.of(shapes.len(), strides.len()))?;
            out.push_tuple(|out| shapes.iter().zip(strides).try_for_each(|(shape, stride)| zip(shape, stride, out)))
        }
        _ => Err(Cause::NestingNotCongruent.fault()),
    }
}

/// One half of each leaf, nested as `part` is.
pub(super) fn unzip<T>(part: Part<'_>, half: fn(FlatLeaf) -> T) -> DynTuple<T> {
    match part.as_leaf() {
        Some(leaf) => DynTuple::Leaf(half(leaf)),
        None => DynTuple::Tuple(part.modes().map(|mode| unzip(mode, half)).collect()),
    }
}

/// CuTe's form, with no `_`: `(4,8):(1,4)`. It parses back.
impl fmt::Display for DynLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.shape(), self.stride())
    }
}

impl fmt::Debug for DynLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Hash for DynLayout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tree.marks.hash(state);
        for leaf in &self.tree.leaves {
            (leaf.extent, leaf.stride).hash(state);
        }
    }
}
