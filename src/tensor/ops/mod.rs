//! Loops over the elements of tensors.

// The reference lists methods in the order of these modules.
pub mod copy;
mod partial;

pub mod map;

mod elementwise;
mod equality;
pub mod reduce;

#[cfg(feature = "alloc")]
pub mod collect;
pub mod iter;

pub mod gemm;
mod print;

mod fields;
#[cfg(feature = "matrixmultiply")]
mod large_product;
pub mod together;
pub mod zip;

#[cfg(all(test, feature = "std"))]
mod tests;
