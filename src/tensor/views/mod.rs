//! Views of the same elements under another layout.

// The reference lists methods in the order of these modules.
mod slice;

pub mod axis;
pub mod reshape;

pub mod broadcast;
pub mod windows;

pub mod derive;
#[cfg(feature = "alloc")]
mod relayout;
mod retype;

mod cast;

mod operand;
pub mod rank;
mod rearrange;
pub mod runs;
pub mod tiler;
