//! The layout type: construction, measures, indexing and printing.

mod index;
mod offsets;
mod operand;

pub use index::IsLayout;
pub use offsets::Offsets;
pub use operand::*;

use crate::error::{Cause, Error, Fault, Verb, or_panic};
use crate::flat;
use crate::meta::{And, Array, Bool, False, Half, Node, Sealed, SealedWith, Shape, Stride, True, U1, U2, is_static};
use crate::shape::{ShapeFor, StrideFor};
use core::fmt;
use core::hash::{Hash, Hasher};

/// A function from coordinates to offsets: the sum of each coordinate times its stride.
///
/// `S` is the [`Shape`] and `D` the congruent [`Stride`]. Only run-time leaves take up space.
/// [`layout!`](crate::layout!) is the usual way to make one, and [`Layout!`](crate::Layout!) to
/// name its type.
///
/// ```
/// use strida::prelude::*;
///
/// let a = layout!((2, (2, 3)):(6, (1, 2)));
/// assert_eq!(a.offset((1, (0, 2))), 10);
/// assert_eq!(a.offset((1, 4)), 10); // a coarser coordinate
/// assert_eq!(a.offset(9), 10); // an index: the first mode runs fastest
/// assert_eq!(size_of_val(&a), 0);
/// ```
///
/// | To | Call |
/// |---|---|
/// | measure or index | [`size`](Self::size), [`cosize`](Self::cosize), [`offset`](Self::offset), [`offsets`](Self::offsets) |
/// | pick modes | [`mode`](Self::mode), [`select`](Self::select), [`take`](Self::take), [`slice`](Self::slice) |
/// | nest or join modes | [`group`](Self::group), [`flatten`](Self::flatten), [`append`](Self::append), [`concat`](Self::concat) |
/// | simplify | [`coalesce`](Self::coalesce), [`filter`](Self::filter) |
/// | compose or invert | [`compose`](Self::compose), [`complement`](Self::complement), [`right_inverse`](Self::right_inverse), [`left_inverse`](Self::left_inverse) |
/// | cut into tiles | [`logical_divide`](Self::logical_divide), [`zipped_divide`](Self::zipped_divide) |
/// | repeat a tile | [`logical_product`](Self::logical_product), [`blocked_product`](Self::blocked_product), [`tile_to_shape`](Self::tile_to_shape) |
/// | change the element's size, or swizzle | [`upcast`](Self::upcast), [`downcast`](Self::downcast), [`swizzled`](Self::swizzled) |
/// | use in a `const` | [`constant`](Self::constant), [`const_offset`](Self::const_offset), [`offset_table`](Self::offset_table) |
#[derive(Clone, Copy)]
pub struct Layout<S, D> {
    // Invariant: the two are congruent, and pass `flat::validate`. Views rely on it.
    shape: S,
    stride: D,
}

/// The type of `L`'s leaves and nesting.
pub type NodeOf<L> = <L as HasNode>::Node;
/// The `Layout` with the shape and the stride of the node `A`.
pub type LayoutOf<A> = Layout<<A as Node>::Shape, <A as Node>::Stride>;
/// `L`, spelled as a `Layout`. Methods return this form so that a call can follow even while
/// the type of an integer literal is still open.
pub type Spelled<L> = Layout<<L as IsLayout>::Shape, <L as IsLayout>::Stride>;

pub trait HasNode: Sealed {
    type Node: Node;

    fn node(self) -> Self::Node;
}

impl<S, D> Sealed for Layout<S, D> {}
impl<S, D> crate::tuple::Leaf for Layout<S, D> {}
impl<S, D, T: Sealed> SealedWith<T> for Layout<S, D> {}

impl<S: Shape, D: Stride> HasNode for Layout<S, D> {
    type Node = S::Zip<D>;

    #[inline(always)]
    fn node(self) -> Self::Node {
        self.shape.zip(self.stride)
    }
}

impl<S, D: Stride> Layout<S, D> {
    /// Pairs a [`Shape`] with a congruent stride. In generic code, that is a [`StrideFor`] it.
    ///
    /// # Panics
    ///
    /// If the size or the span does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(Layout::new((4, 8), (shape!(1), 4)).to_string(), "(4,8):(_1,4)");
    /// ```
    #[doc(alias = "make_layout")]
    #[inline]
    #[track_caller]
    pub fn new<X>(shape: S, stride: X) -> Self
    where
        S: ShapeFor<X, D>,
    {
        or_panic(Self::try_new(shape, stride))
    }

    /// [`new`](Self::new), with an error if the size or the span does not fit `isize`.
    #[inline]
    pub fn try_new<X>(shape: S, stride: X) -> Result<Self, Error>
    where
        S: ShapeFor<X, D>,
    {
        let stride = S::stored(stride).ok_or(Cause::TooLarge.fault());
        stride.and_then(|stride| Self { shape, stride }.validated()).map_err(|fault| fault.during(Verb::Build))
    }
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// The extents.
    #[inline(always)]
    pub const fn shape(self) -> S {
        self.shape
    }

    /// The strides.
    #[inline(always)]
    pub const fn stride(self) -> D {
        self.stride
    }

    /// For a congruent pair that is known to be valid, or is about to be `validated`.
    #[inline(always)]
    pub(crate) const fn trusted(shape: S, stride: D) -> Self {
        Self { shape, stride }
    }

    /// Takes the run-time values from `leaves`. The result must be valid, or be `validated` next.
    #[inline(always)]
    pub(crate) fn from_leaves(leaves: &[flat::FlatLeaf]) -> Self {
        Self { shape: S::read_extents(&mut { leaves }), stride: D::read_strides(&mut { leaves }) }
    }

    #[inline]
    pub(crate) fn validated(self) -> Result<Self, Fault> {
        flat::validate(self.node().leaves().slice()).map(|()| self)
    }
}

/// The layout of a node that is known to be valid, or is about to be `validated`.
#[inline(always)]
pub(crate) fn layout_of<A: Node>(node: A) -> LayoutOf<A> {
    Layout::from_leaves(node.leaves().slice())
}

#[inline(always)]
pub(crate) fn spelled<L: IsLayout>(layout: L) -> Spelled<L> {
    Layout::trusted(layout.shape(), layout.stride())
}

/// Whether each leaf in a `layout!` was written as a constant. The macro writes a `True` or a `False` for each,
/// and chains them as `fn(A) -> fn(B) -> C`: the one nested type that it can write without recursing.
pub trait Written {
    type Static: Bool;
}

impl Written for True {
    type Static = True;
}

impl Written for False {
    type Static = False;
}

impl<First: Written, Rest: Written> Written for fn(First) -> Rest {
    type Static = And<First::Static, Rest::Static>;
}

/// What `layout!` calls: a `const fn` if every leaf was written as a constant. Types decide that,
/// since rust-analyzer cannot evaluate a const argument.
pub type Builder<Shape, Stride> = Build<<fn(Shape) -> Stride as Written>::Static>;

pub struct Build<Static>(Static);

impl Build<True> {
    /// The layout, which the trait solver has checked.
    #[inline(always)]
    pub const fn layout<S: ShapeFor<D, D>, D: Stride>(shape: S, stride: D) -> Layout<S, D> {
        assert!(is_static::<S::Zip<D>>(), "only the trait solver has checked this layout");
        Layout { shape, stride }
    }
}

impl Build<False> {
    /// [`Layout::new`].
    #[inline(always)]
    #[track_caller]
    pub fn layout<S: ShapeFor<X, D>, X, D: Stride>(shape: S, stride: X) -> Layout<S, D> {
        Layout::new(shape, stride)
    }
}

/// The static leaves, with 0 for each run-time one.
impl<S: Shape, D: Stride + StrideFor<S>> Default for Layout<S, D> {
    #[inline]
    fn default() -> Self {
        Self { shape: S::default(), stride: D::default() }
    }
}

/// CuTe's form, with `_` before a static integer: `(_4,8):(_1,_4)`.
impl<S: Shape, D: Stride> fmt::Display for Layout<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node().print(Half::Shape, false, f)?;
        f.write_str(":")?;
        self.node().print(Half::Stride, false, f)
    }
}

impl<S: Shape, D: Stride> fmt::Debug for Layout<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Shape, D: Stride> PartialEq for Layout<S, D> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.node().leaves().slice() == other.node().leaves().slice()
    }
}

impl<S: Shape, D: Stride> Eq for Layout<S, D> {}

impl<S: Shape, D: Stride> Hash for Layout<S, D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for leaf in self.node().leaves().slice() {
            (leaf.extent, leaf.stride).hash(state);
        }
    }
}

static_assertions::assert_eq_size!(Layout<(U2, U2), (U1, U2)>, ());
static_assertions::assert_eq_size!(Layout<(usize, U2), (U2, U1)>, usize);
