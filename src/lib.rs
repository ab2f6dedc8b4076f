//! CuTe's layout algebra for stable Rust.
//!
//! A [`Layout`](struct@Layout), `shape:stride`, maps coordinates to offsets. [`layout!`] builds
//! one, and its methods derive others. Static leaves are types, so that work is done by the trait
//! solver, and a misuse is a compile error. A [`View`], a [`ViewMut`] or a [`Tensor`] lays a layout
//! over data; their methods are listed on [`TensorBase`].
//!
//! ```
//! use strida::prelude::*;
//!
//! let matrix = layout!((4, 6):(6, 1));
//! let tiles = matrix.zipped_divide(shape!(2, 3));
//! assert_eq!(tiles, layout!(((2, 3), (2, 2)):((6, 1), (12, 3))));
//!
//! let data: Vec<_> = (0..24).collect();
//! let view = View::new(&data, tiles)?;
//! assert_eq!(view.slice((.., (1, 1))).to_vec(), [15, 21, 16, 22, 17, 23]);
//! # Ok::<(), Error>(())
//! ```
//!
//! An operation that can refuse panics at the caller's line, and has a `try_` twin that returns an
//! [`Error`]. In generic code it needs one bound, the trait named after it.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod macros;

mod algebra;
mod check;
#[cfg(feature = "alloc")]
mod dynamic;
mod error;
mod flat;
mod interop;
#[cfg(not(target_arch = "nvptx64"))]
mod kernel;
mod layout;
mod meta;
#[cfg(feature = "alloc")]
pub mod picture;
mod shape;
mod swizzle;
mod tensor;
mod thread;
#[cfg(feature = "tokens")]
mod tokens;
pub mod tuple;

pub use {frunk, generic_array, typenum};

pub use algebra::{
    Append, Appended, BlockedProduct, BlockedProductOf, Coalesce, CoalesceBy, Coalesced, CoalescedBy, ColMajorOf,
    CommonLayout, CommonVector, CompactLike, CompactLikeOf, Complement, ComplementIn, Complemented, ComplementedIn,
    Compose, Composed, Concat, Concatenated, Downcast, Downcasted, Filter, FilterZeros, Filtered, FlatDivide,
    FlatDivided, FlatProduct, FlatProductOf, Flatten, Flattened, Group, Grouped, Join, Joined, LeftInverse,
    LeftInverseOf, LogicalDivide, LogicalDivided, LogicalProduct, LogicalProductOf, MaxCommon, Modal, ModeAt, ModeOf,
    Nullspace, NullspaceOf, Ordered, OrderedOf, Overhang, Prepend, Prepended, RakedProduct, RakedProductOf,
    RightInverse, RightInverseOf, RowMajorOf, Select, Selected, Slice, Sliced, Take, Taken, TileToShape, TiledDivide,
    TiledDivided, TiledProduct, TiledProductOf, TiledToShape, Tiler, Upcast, Upcasted, ZerosFiltered, ZippedDivide,
    ZippedDivided, ZippedProduct, ZippedProductOf, coalesce, col_major, filter_zeros, flatten, join, ordered, overhang,
    row_major, take, try_col_major, try_join, try_ordered, try_row_major,
};
pub use check::*;
#[cfg(feature = "alloc")]
pub use dynamic::*;
pub use error::Error;
pub use layout::{IsLayout, Layout, Offsets};
pub use meta::{Extent, Nat as StaticExtent, Shape, Stride};
pub use shape::{
    CeilDiv, CeilQuotient, CoordOf, FineCoord, ModeSizes, ShapeDiv, ShapeOps, StrideFor, ceil_div, shape_div,
    try_ceil_div, try_shape_div,
};
pub use swizzle::{IsSwizzle, Swizzle, Swizzled, ValidSwizzle};
pub use tensor::api::*;
pub use thread::*;
#[cfg(feature = "tokens")]
pub use tokens::*;

/// Everything at the crate's root, for a glob import.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::*;
}

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use crate::layout::Build;
    pub use crate::meta::literal::{FromBytes, Minus, byte, constant};
    pub use crate::shape::negate;
    pub use crate::swizzle::swizzle;
}

/// Runs the code in the manual as doctests.
#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/tensors.md")]
#[doc = include_str!("../docs/cute.md")]
struct Manual;
