//! Data laid out by a layout: views, owners, and what they can do.
//!
//! # Invariants of a [`TensorBase`]
//!
//! 1. For each coordinate of the layout, the origin plus that coordinate's offset is an
//!    initialised element that the storage owns or borrows. Nothing is promised about the gaps
//!    between elements, so no slice may span one. The origin, which is the address of offset 0,
//!    is aligned and not null. In an empty tensor it may dangle.
//! 2. If the storage can be written, no two coordinates share an offset.
//!
//! The constructors check both. An operation keeps them by reaching only its parent's elements,
//! and by repeating none that the parent does not repeat.

// A method spells out its result, which reads better in the reference than a hidden alias.
#![allow(clippy::type_complexity)]

// Each folder imports only from those before it. The reference lists methods in this order too.
mod storage;

mod views;

mod tiling;

mod ops;

pub(crate) use storage::mapping::*;
#[cfg(feature = "ndarray-0_17")]
pub(crate) use storage::raw::Raw;
pub use storage::rows as arrays;
pub(crate) use storage::{Borrowed, Storage, StorageMut};
pub(crate) use tiling::{
    identity::ToCoordinate,
    pick::{Picks, TileCoord},
};
pub(crate) use views::tiler::ViewTiler;
#[cfg(feature = "rayon")]
pub(crate) use {
    ops::copy::copy,
    ops::map::writer,
    ops::reduce::{Reduction, check_reduction, spread},
    ops::together::Together,
    storage::Reference,
    storage::lent::Lent,
    storage::sizes::check_same_sizes,
    tiling::tiles::ClippedTile,
};

/// The public names of this layer.
pub mod api {
    pub use super::TensorBase;
    #[cfg(feature = "alloc")]
    pub use super::ops::collect::CowTensor;
    pub use super::ops::gemm::Gemm;
    pub use super::ops::iter::Elements;
    pub use super::storage::access::{AsView, CoordIn};
    pub use super::storage::array::{matrix, matrix_mut};
    #[cfg(feature = "alloc")]
    pub use super::storage::heap::{FromVecError, HeapTensor};
    pub use super::storage::inline::{InlineLayout, Tensor};
    pub use super::storage::mapping::{Strided, TypedLayout, ViewLayout, Writable};
    pub use super::storage::sizes::{CopyFrom, ZipWith};
    pub use super::storage::view::{View, ViewMut};
    pub use super::tiling::clipped::Clipped;
    pub use super::tiling::identity::{Identity, identity};
    pub use super::tiling::partition::PartitionBy;
    pub use super::tiling::tile::{GridShape, TileBy, TileOf};
    pub use super::tiling::tiles::Tiles;
    pub use super::views::axis::{Flipped, HasAxis, Narrowed, Stepped};
    pub use super::views::broadcast::Broadcast;
    pub use super::views::derive::Permutation;
    pub use super::views::reshape::{ColMajor, Collapse, Collapsed, Reshaped, RowMajor};
    pub use super::views::runs::Vectorize;
    pub use super::views::tiler::TilerFor;
}

/// The names in `strida::ops`.
pub mod loops {
    pub use super::ops::map::Sources;
    pub use super::ops::zip::{Parts, Zip, try_zip, zip};
    pub use super::storage::sizes::ReduceFrom;
    pub use super::tiling::along::SubViews;
}

/// The names in `strida::layouts`.
pub mod layouts {
    pub use super::storage::inline::Storable;
    pub use super::tiling::along::Along;
    pub use super::tiling::partition::Projected;
    pub use super::tiling::tile::Tileable;
    pub use super::tiling::tiles::ClippedOf;
    pub use super::views::broadcast::BroadcastTo;
    pub use super::views::rank::{Columns, Extents, Forward, General, HasRank, Rows};
    pub use super::views::windows::{Diagonal, Windows};
}

/// The aliases that only signatures use: see `__aliases` at the root.
#[cfg(doc)]
pub mod aliases {
    pub use super::storage::mapping::{PlainNode, PlainShape};
    pub use super::tiling::clipped::Loosened;
    pub use super::tiling::identity::Coordinate;
    pub use super::tiling::tile::{GridNode, TileNode, TilesAt};
    pub use super::tiling::tiles::ClippedTile;
}

/// Elements in the storage `S`, laid out by `L`.
///
/// Name it through [`View`](api::View), [`ViewMut`](api::ViewMut), [`Tensor`](api::Tensor) or
/// `HeapTensor`. Their methods are all listed here.
///
/// A layout operation turns a view into another view of the same kind, and borrows a shared view
/// from an owner. To write through the result, start from [`view_mut`](Self::view_mut).
///
/// | To | Call |
/// |---|---|
/// | [make one](#views-of-a-slice) | `new`, `from_vec`, `filled`, `from_array` |
/// | [reach an element](#shape-and-single-elements) | `[coord]`, `get`, `as_slice`, `as_array` |
/// | [slice](#slicing) | `slice`, `slice_mut`, `mode` |
/// | [flip, step, crop or split](#flipping-stepping-cropping-and-splitting) | `flip`, `step_by`, `narrow`, `split_at` |
/// | [reshape](#reshaping) | `reshape`, `collapse`, [`rearrange!`](crate::rearrange) |
/// | [broadcast, or slide a window](#broadcasts-windows-and-diagonals) | `broadcast_to`, `windows`, `diagonal` |
/// | [transpose, permute or divide](#the-layout-algebra-on-a-view) | `select`, `compose`, `zipped_divide`, `group` |
/// | [work at run-time rank](#run-time-rank) | `relayout`, `try_rearrange` |
/// | [change types](#changing-the-type-of-the-layout-or-of-the-elements) | `retype`, `upcast`, `downcast`, `cast` |
/// | [cut into tiles](#tiles) or [rows](#sub-views-along-a-mode) | `tile`, `tiles`, `along`, `lanes`, `partition` |
/// | [copy or pad](#copying) | `copy_from`, `copy_padded`, `copy_if` |
/// | [convert, combine or fill](#converting-and-combining) | `map_from`, `map_in_place`, `fill`, `zip_with`, [`ops::zip`](crate::ops::zip) |
/// | [reduce](#reducing) | `sum`, `reduce_from` |
/// | [get an owned result](#into-a-new-tensor-or-vec) | `to_c_order`, `map`, `reduce_along`, `to_vec` |
/// | [iterate](#iterating), [multiply](#matrix-products) | `iter`, `iter_mut`, `gemm` |
/// | [write a GPU kernel](#shares-vectors-and-fragments-for-gpu-kernels) | `share`, `vectors`, `fragment_like`, `retile` |
/// | [use every core](#on-every-core) | `par_copy_from`, `par_map_from`, `par_sum` |
pub struct TensorBase<S, L> {
    storage: S,
    layout: L,
}
