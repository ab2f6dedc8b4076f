//! Thread-value layouts: which thread holds which element of a tile.
//!
//! Nothing here needs a GPU. The instructions that these layouts describe are the kernel's own.

mod lookup;
mod mma;
mod repeat;
mod share;
mod value;
mod vector;

pub use mma::{MMA_M16N8K16, Mma};
pub use repeat::RepeatBy;
pub use share::ShareBy;
pub use value::{Repeats, ThreadValue, Threads, TiledCopy, tiled_copy};
pub use vector::Vector;

/// The aliases that only signatures use: see `__aliases` at the root.
#[cfg(doc)]
pub mod aliases {
    pub use super::mma::{Delivery, GridA, GridB, GridC, PointedAt};
    pub use super::value::{Numbering, Threads};
}
