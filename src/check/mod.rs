//! Questions about a layout: as bounds, as constants and as methods.

mod aliasing;
mod bounds;

pub(crate) use aliasing::Aliasing;
pub use bounds::{ConstExtent, Contiguous, StaticLayout};
