//! Views of the same elements under another layout.

pub mod axis;
pub mod broadcast;
mod cast;
pub mod derive;
mod operand;
pub mod rank;
mod rearrange;
#[cfg(feature = "alloc")]
mod relayout;
pub mod reshape;
mod retype;
pub mod runs;
pub mod tiler;
pub mod windows;
