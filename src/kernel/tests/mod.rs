//! Tests of the copies, and what the tests of the tensors' loops share with them.

mod check;
mod collisions;
mod copies;
mod guarded;
pub mod machines;
pub mod random;
mod steppings;
mod streaming;
