//! Loops over the elements of tensors.

#[cfg(feature = "alloc")]
pub mod collect;
pub mod copy;
mod elementwise;
pub mod gemm;
pub mod iter;
pub mod nest;
mod partial;
mod print;
mod together;
