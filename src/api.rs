//! The names that stand both at the root and in the prelude.
//!
//! The list is closed: a new name here could clash with another glob import in a user's file.

pub use crate::algebra::{
    Append, Appended, BlockedProduct, BlockedProductOf, Coalesce, CoalesceBy, Coalesced, CoalescedBy, ColMajorOf,
    CommonLayout, CommonVector, CompactLike, CompactLikeOf, Complement, ComplementIn, Complemented, ComplementedIn,
    Compose, Composed, Concat, Concatenated, Downcast, Downcasted, Filter, FilterZeros, Filtered, FlatDivide,
    FlatDivided, FlatProduct, FlatProductOf, Flatten, Flattened, Group, Grouped, Join, Joined, LeftInverse,
    LeftInverseOf, LogicalDivide, LogicalDivided, LogicalProduct, LogicalProductOf, MaxCommon, Modal, ModeAt, ModeOf,
    Nullspace, NullspaceOf, Ordered, OrderedOf, Overhang, Prepend, Prepended, RakedProduct, RakedProductOf,
    RightInverse, RightInverseOf, RowMajorOf, Select, Selected, Slice, Sliced, Take, Taken, TensorLike, TileToShape,
    TiledDivide, TiledDivided, TiledProduct, TiledProductOf, TiledToShape, Tiler, Upcast, Upcasted, ZerosFiltered,
    ZippedDivide, ZippedDivided, ZippedProduct, ZippedProductOf, coalesce, col_major, filter_zeros, flatten, join,
    ordered, overhang, row_major, take, try_col_major, try_join, try_ordered, try_row_major,
};
pub use crate::check::{ConstExtent, Contiguous, HasShape, LayoutChecks, StaticLayout};
#[cfg(feature = "alloc")]
pub use crate::dynamic::{DynLayout, DynSwizzle, DynSwizzled, DynTiler, DynTuple, ParseError};
pub use crate::error::Error;
pub use crate::layout::{IsLayout, Layout, Offsets};
pub use crate::meta::{Extent, Nat as StaticExtent, Shape, Stride};
pub use crate::shape::{
    CeilDiv, CeilQuotient, CoordOf, FineCoord, ModeSizes, ShapeDiv, ShapeOps, StrideFor, ceil_div, shape_div,
    try_ceil_div, try_shape_div,
};
pub use crate::swizzle::{IsSwizzle, Swizzle, Swizzled, ValidSwizzle};
pub use crate::tensor::api::{
    AsView, Broadcast, Clipped, ColMajor, Collapse, Collapsed, CoordIn, CopyFrom, Elements, Flipped, Gemm, GridShape,
    HasAxis, Identity, InlineLayout, Narrowed, PartitionBy, Permutation, Reshaped, RowMajor, Stepped, Strided, Tensor,
    TensorBase, TileBy, TileOf, TilerFor, Tiles, TypedLayout, Vectorize, View, ViewLayout, ViewMut, Writable, ZipWith,
    identity, matrix, matrix_mut,
};
#[cfg(feature = "alloc")]
pub use crate::tensor::api::{CowTensor, FromVecError, HeapTensor};
pub use crate::thread::{MMA_M16N8K16, Mma, RepeatBy, ShareBy, ThreadValue, Vector, tiled_copy};
#[cfg(feature = "tokens")]
pub use crate::tokens::{LayoutSyntax, LeafSyntax};
