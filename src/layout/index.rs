//! What every layout can do, with no further bound.

use super::{AsLayout, CanCoalesce, CanFilterZeros, CanFlatten, CanTake, HasNode, Layout, NodeOf, Offsets};
use crate::error::{Error, Verb, or_panic};
use crate::flat;
use crate::meta::{Array, Cosize, Extent, Nat, Node, Rank, Shape, Size, Stride, bare};
use crate::shape::{CoordOf, InRange};
use core::fmt::{Debug, Display};
use core::hash::Hash;

/// Declares each method once, for the trait and for `Layout` itself, which then needs no import.
macro_rules! measures {
    ($($(#[$meta:meta])* fn $name:ident $([$($generics:tt)*])? ($this:ident $(, $arg:ident: $Arg:ty)?) -> $Out:ty $body:block)*) => {
        /// Any [`Layout`](struct@Layout): the bound for generic code.
        ///
        /// It gives measures, indexing, and the operations that cannot refuse. Each other
        /// operation costs one more bound, named after it.
        ///
        /// ```
        /// use strida::prelude::*;
        ///
        /// fn is_padded<L: IsLayout>(layout: L) -> bool {
        ///     layout.cosize() > layout.size()
        /// }
        /// fn in_fours<L: LogicalDivide<Shape![4]>>(layout: L) -> LogicalDivided<L, Shape![4]> {
        ///     layout.logical_divide(shape!(4))
        /// }
        /// assert!(is_padded(layout!((4, 6):(1, 5))));
        /// assert_eq!(in_fours(layout!(24:1)), layout!((4, 6):(1, 4)));
        /// ```
        #[diagnostic::on_unimplemented(message = "cannot use this value as a layout", label = "not a layout")]
        pub trait IsLayout:
            Copy + Display + Debug + Eq + Hash + Send + Sync + Unpin + 'static
            + HasNode
            + CanCoalesce<Layout = Self, Holder = AsLayout>
            + CanFlatten<Layout = Self, Holder = AsLayout>
            + CanFilterZeros<Layout = Self, Holder = AsLayout>
            + CanTake<Layout = Self, Holder = AsLayout>
        {
            /// The type of the extents.
            type Shape: Shape;
            /// The type of the strides.
            type Stride: Stride;

            /// The extents.
            fn shape(self) -> Self::Shape;
            /// The strides.
            fn stride(self) -> Self::Stride;

            $(
                $(#[$meta])*
                #[inline(always)]
                fn $name $(<$($generics)*>)? ($this $(, $arg: $Arg)?) -> $Out $body
            )*
        }

        impl<S: Shape, D: Stride> Layout<S, D> {$(
            $(#[$meta])*
            #[inline(always)]
            pub fn $name $(<$($generics)*>)? (self $(, $arg: $Arg)?) -> $Out {
                IsLayout::$name(self $(, $arg)?)
            }
        )*}
    };
}

measures! {
    /// The count of coordinates: the product of the extents.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, (2, 3)):(1, (8, 16))).size(), 24);
    /// ```
    fn size(self) -> usize {
        self.node().size()
    }

    /// [`size`](Self::size) as a leaf, which is static where it can be.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 6):(1, 8)).size_leaf(), shape!(24));
    /// ```
    fn size_leaf(self) -> Size<NodeOf<Self>> {
        Extent::from_value(self.size())
    }

    /// The highest offset less the lowest, plus 1: how long a buffer must be. It is 0 for an
    /// empty layout.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 6):(1, 8)).cosize(), 44);
    /// assert_eq!(layout!(4:-2).cosize(), 7);
    /// ```
    fn cosize(self) -> usize {
        flat::cosize(self.node().leaves().slice())
    }

    /// [`cosize`](Self::cosize) as a leaf, which is static where it can be.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, 6):(1, 8)).cosize_leaf(), shape!(44));
    /// ```
    fn cosize_leaf(self) -> Cosize<NodeOf<Self>> {
        Extent::from_value(self.cosize())
    }

    /// The count of top-level modes, which is 1 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, (2, 3)):(1, (4, 8))).rank(), 2);
    /// ```
    fn rank(self) -> usize {
        <Rank<NodeOf<Self>> as Nat>::VALUE
    }

    /// How deep the tuples nest, which is 0 for a bare integer.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((4, (2, 3)):(1, (4, 8))).depth(), 2);
    /// assert_eq!(layout!(4:1).depth(), 0);
    /// ```
    fn depth(self) -> usize {
        <<NodeOf<Self> as Node>::Depth as Nat>::VALUE
    }

    /// The offset of a coordinate, with no check at run time. Past the end, the last mode
    /// continues, as in CuTe, and the arithmetic wraps.
    ///
    /// Law: it is the sum of each leaf of the coordinate times its stride. An integer that stands for
    /// several leaves is split among them, with the first running fastest.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let a = layout!((2, 3):(-1, 2));
    /// assert_eq!([a.offset((1, 2)), a.offset(5)], [3, 3]);
    /// assert_eq!(a.offset((1, 0)), -1);
    /// ```
    #[doc(alias = "crd2idx")]
    fn offset[C: CoordOf<<Self as IsLayout>::Shape>](self, coord: C) -> isize {
        bare(coord).locate(self.node())
    }

    /// Where a coordinate lies in a slice of [`cosize`](Self::cosize) elements: its offset,
    /// counted from the lowest.
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let a = layout!((2, 3):(-1, 2));
    /// assert_eq!([a.index((1, 0)), a.index((0, 0))], [0, 1]);
    /// assert!(a.try_index((2, 0)).is_err());
    /// ```
    #[track_caller]
    fn index[C: CoordOf<<Self as IsLayout>::Shape>](self, coord: C) -> usize {
        or_panic(self.try_index(coord))
    }

    /// [`index`](Self::index), with an error for a coordinate out of range.
    fn try_index[C: CoordOf<<Self as IsLayout>::Shape>](self, coord: C) -> Result<usize, Error> {
        let node = self.node();
        bare(coord).matches::<InRange, _>(node).map_err(|fault| fault.during(Verb::Index))?;
        Ok((self.offset(coord) - flat::lowest(node.leaves().slice())) as usize)
    }

    /// The offset of each index in turn.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert!(layout!((2, 3):(3, 1)).offsets().eq([0, 3, 1, 4, 2, 5]));
    /// ```
    fn offsets(self) -> Offsets<Self> {
        Offsets::new(self)
    }
}

#[diagnostic::do_not_recommend]
impl<S: Shape, D: Stride> IsLayout for Layout<S, D> {
    type Shape = S;
    type Stride = D;

    #[inline(always)]
    fn shape(self) -> S {
        self.shape
    }

    #[inline(always)]
    fn stride(self) -> D {
        self.stride
    }
}

/// Nothing implements this. It gives `layout[coord]` a message, where rustc's own prints the type.
#[diagnostic::on_unimplemented(
    message = "cannot index a layout with brackets: it has offsets, and no elements",
    label = "only a view or a tensor takes brackets",
    note = "call `offset(coord)`, or `index(coord)` for a position in a slice"
)]
pub trait InBrackets {}

#[doc(hidden)]
impl<S, D, C: InBrackets> core::ops::Index<C> for Layout<S, D> {
    type Output = isize;

    fn index(&self, _: C) -> &isize {
        unreachable!("the bound never holds")
    }
}
