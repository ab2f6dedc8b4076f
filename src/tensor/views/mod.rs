//! Views of the same elements under another layout.

pub mod axis;
mod cast;
pub mod derive;
mod operand;
pub mod rank;
pub mod reshape;
mod retype;
pub mod runs;
pub mod tiler;
