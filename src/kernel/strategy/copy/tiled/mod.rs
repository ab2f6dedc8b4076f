//! The general strategy, for any change of order.
//!
//! [`runs`] views a job as a batch of matrices, and [`grid`] cuts those into tiles, whose rows a
//! [`window`] lists. A kernel transposes each tile, perhaps into a buffer to be [`staged`] or [`streamed`],
//! as the [`route`] decides by the job's size and its [`collisions`].

mod collisions;
mod grid;
pub mod route;
pub mod runs;
mod staged;
mod streamed;
mod window;

pub use route::copy;
