//! Cutting a view into tiles, or into a share for each thread.

// The reference lists methods in the order of these modules.
pub mod tile;
pub mod tiles;

pub mod clipped;

pub mod along;
pub mod partition;

pub mod identity;
pub mod pick;
