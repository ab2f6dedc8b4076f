//! What only Hopper has. Build a crate that uses it for `sm_90a`.

mod barrier;
mod tma;
mod wgmma;

pub use barrier::*;
pub use tma::*;
pub use wgmma::*;
