//! Data laid out by a layout: views, owners, and what they can do.
//!
//! # Invariants of a [`TensorBase`]
//!
//! 1. For each coordinate of the layout, the origin plus that coordinate's offset is an
//!    initialised element that the storage owns or borrows. Nothing is promised about the gaps
//!    between elements, so no slice may span one, nor about the origin of an empty tensor.
//! 2. If the storage can be written, no two coordinates share an offset.
//!
//! The constructors check both. An operation keeps them by reaching only its parent's elements,
//! and by repeating none that the parent does not repeat.

// A method spells out its result, which reads better in the reference than a hidden alias.
#![allow(clippy::type_complexity)]

// The reference lists methods in this order, so the constructors come first.
mod view;

#[cfg(feature = "alloc")]
mod heap;
mod inline;

mod access;
mod copy;

#[cfg(feature = "alloc")]
mod aligned;
mod array;
mod axis;
mod cast;
mod clipped;
mod derive;
#[cfg(feature = "alloc")]
mod dynamic;
mod elementwise;
mod gemm;
mod identity;
mod iter;
mod mapping;
mod nest;
mod operand;
mod partial;
mod partition;
mod print;
mod raw;
mod reshape;
mod retype;
mod runs;
mod sizes;
mod storage;
mod tile;
mod tiler;
mod tiles;
mod together;

pub(crate) use mapping::*;
#[cfg(feature = "ndarray-0_17")]
pub(crate) use raw::Raw;
pub(crate) use storage::*;
#[cfg(feature = "rayon")]
pub(crate) use {copy::list_axes, nest::List, sizes::check_same_sizes, tiler::ViewTiler, tiles::ClippedTile};

/// The public names of this layer.
pub mod api {
    pub use super::TensorBase;
    pub use super::access::{AsView, CoordIn};
    pub use super::array::{matrix, matrix_mut};
    pub use super::axis::{Broadcast, Flipped, HasAxis, Narrowed, Stepped};
    pub use super::clipped::Clipped;
    pub use super::derive::Permutation;
    pub use super::gemm::Gemm;
    #[cfg(feature = "alloc")]
    pub use super::heap::{CowTensor, FromVecError, HeapTensor};
    pub use super::identity::{Identity, identity};
    pub use super::inline::{InlineLayout, Tensor};
    pub use super::iter::Elements;
    pub use super::mapping::{Strided, TypedLayout, ViewLayout, Writable};
    pub use super::partition::PartitionBy;
    pub use super::reshape::{ColMajor, Collapse, Collapsed, Reshaped, RowMajor};
    pub use super::runs::Vectorize;
    pub use super::sizes::{CopyFrom, ZipWith};
    pub use super::tile::{GridShape, TileBy, TileOf};
    pub use super::tiler::TilerFor;
    pub use super::tiles::Tiles;
    pub use super::view::{View, ViewMut};
}

/// The aliases that only signatures use: see `__aliases` at the root.
#[cfg(doc)]
pub mod aliases {
    pub use super::clipped::Loosened;
    pub use super::identity::Coordinate;
    pub use super::mapping::{PlainNode, PlainShape};
    pub use super::tile::{GridNode, TileNode};
    pub use super::tiles::ClippedTile;
}

/// Elements in the storage `S`, laid out by `L`.
///
/// Name it through [`View`](api::View), [`ViewMut`](api::ViewMut), [`Tensor`](api::Tensor) or
/// `HeapTensor`. Their methods are all listed here.
///
/// A layout operation turns a view into another view of the same kind, and borrows a shared view
/// from an owner. To write through the result, start from [`view_mut`](Self::view_mut).
pub struct TensorBase<S, L> {
    storage: S,
    layout: L,
}
