//! The back ends, one folder for each architecture. Each folder provides the same few items.

mod portable;

#[cfg(all(has_vectors, target_arch = "x86_64"))]
mod x86;
#[cfg(all(has_vectors, target_arch = "x86_64"))]
pub use x86::{CAN_WIDEN, backends, caches, has_wide_registers, widened};

#[cfg(not(all(has_vectors, target_arch = "x86_64")))]
pub use portable::{CAN_WIDEN, has_wide_registers, widened};
#[cfg(not(has_vectors))]
pub use portable::{backends, caches};
