//! Cutting a view into tiles, or into a share for each thread.

pub mod along;
pub mod clipped;
pub mod identity;
pub mod partition;
pub mod pick;
pub mod tile;
pub mod tiles;
