//! The names that stand both at the root and in the prelude, by topic.
//!
//! These lists are closed: a new name here could clash with another glob import in a user's file.

/// What the reference shows on its first page.
pub mod essentials {
    pub use crate::algebra::{col_major, row_major};
    #[cfg(feature = "alloc")]
    pub use crate::dynamic::DynLayout;
    pub use crate::error::Error;
    pub use crate::layout::{IsLayout, Layout};
    pub use crate::swizzle::{Swizzle, Swizzled};
    #[cfg(feature = "alloc")]
    pub use crate::tensor::api::HeapTensor;
    pub use crate::tensor::api::{Tensor, TensorBase, View, ViewMut};
}

/// For each operation of the algebra, its bound and its result type. Also the other constructors.
///
/// The operations themselves are methods of [`Layout`](struct@crate::Layout). Generic code asks for
/// the trait of the same name, as in `L: ZippedDivide<T>`, and gets a `ZippedDivided<L, T>`.
pub mod layout_algebra {
    pub use crate::algebra::{
        Append, Appended, BlockedProduct, BlockedProductOf, Coalesce, CoalesceBy, Coalesced, CoalescedBy, ColMajorOf,
        CommonLayout, CommonVector, CompactLike, CompactLikeOf, Complement, ComplementIn, Complemented, ComplementedIn,
        Compose, Composed, Concat, Concatenated, Downcast, Downcasted, Filter, FilterZeros, Filtered, FlatDivide,
        FlatDivided, FlatProduct, FlatProductOf, Flatten, Flattened, Group, Grouped, Join, Joined, LeftInverse,
        LeftInverseOf, LogicalDivide, LogicalDivided, LogicalProduct, LogicalProductOf, MaxCommon, Modal, ModeAt,
        ModeOf, Nullspace, NullspaceOf, Ordered, OrderedOf, Overhang, Prepend, Prepended, RakedProduct, RakedProductOf,
        RightInverse, RightInverseOf, RowMajorOf, Select, Selected, Slice, Sliced, Take, Taken, TensorLike,
        TileToShape, TiledDivide, TiledDivided, TiledProduct, TiledProductOf, TiledToShape, Tiler, Upcast, Upcasted,
        ZerosFiltered, ZippedDivide, ZippedDivided, ZippedProduct, ZippedProductOf, coalesce, filter_zeros, flatten,
        join, ordered, overhang, take, try_col_major, try_join, try_ordered, try_row_major,
    };
    pub use crate::layout::Offsets;
    pub use crate::swizzle::{IsSwizzle, ValidSwizzle};
}

/// Extents, shapes, strides and coordinates, and arithmetic on shapes.
pub mod shapes {
    pub use crate::meta::{Extent, Nat as StaticExtent, Shape, Stride};
    pub use crate::shape::{
        CeilDiv, CeilQuotient, CoordOf, FineCoord, ModeSizes, ShapeDiv, ShapeOps, StrideFor, ceil_div, shape_div,
        try_ceil_div, try_shape_div,
    };
}

/// The arguments, results and bounds of the methods of views and tensors.
///
/// The methods themselves are on [`TensorBase`](crate::TensorBase).
pub mod views {
    pub use crate::tensor::api::{
        AsView, Broadcast, Clipped, ColMajor, Collapse, Collapsed, CoordIn, CopyFrom, Elements, Flipped, Gemm,
        GridShape, HasAxis, Identity, InlineLayout, Narrowed, PartitionBy, Permutation, Reshaped, RowMajor, Stepped,
        Strided, TileBy, TileOf, TilerFor, Tiles, TypedLayout, Vectorize, ViewLayout, Writable, ZipWith, identity,
        matrix, matrix_mut,
    };
    #[cfg(feature = "alloc")]
    pub use crate::tensor::api::{CowTensor, FromVecError};
}

/// Bounds and questions that check a layout. The `assert_…!` macros are at the root.
pub mod checks {
    pub use crate::check::{ConstExtent, Contiguous, HasShape, LayoutChecks, StaticLayout};
}

/// The companions of [`DynLayout`](crate::DynLayout), for layouts that are known only at run time.
/// Needs the feature `alloc`.
#[cfg(feature = "alloc")]
pub mod dyn_layouts {
    pub use crate::dynamic::{DynSwizzle, DynSwizzled, DynTiler, DynTuple, ParseError};
}

/// Layouts that deal a tile out to threads. [`atoms`](crate::atoms) has those of the GPU's instructions.
pub mod thread_values {
    pub use crate::thread::{MMA_M16N8K16, Mma, RepeatBy, ShareBy, ThreadValue, Vector, tiled_copy};
}
