//! The back ends, one folder for each architecture. What a folder does not provide comes from `portable`.

mod portable;

#[cfg(all(has_vectors, target_arch = "aarch64"))]
mod aarch64;
#[cfg(all(has_vectors, target_arch = "aarch64"))]
pub use aarch64::backends;

#[cfg(all(has_vectors, target_arch = "x86_64"))]
mod x86;
#[cfg(all(has_vectors, target_arch = "x86_64"))]
pub use x86::{assume_wide, backends, caches, in_wide, stream_line, transpose_block, try_in_wide, try_in_widest};

#[cfg(not(has_vectors))]
pub use portable::backends;
#[cfg(not(all(has_vectors, target_arch = "x86_64")))]
pub use portable::{assume_wide, caches, in_wide, stream_line, transpose_block, try_in_wide, try_in_widest};
