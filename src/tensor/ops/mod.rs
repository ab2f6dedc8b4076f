//! Loops over the elements of tensors.

#[cfg(feature = "alloc")]
pub mod collect;
pub mod copy;
mod elementwise;
pub mod gemm;
pub mod iter;
#[cfg(feature = "matrixmultiply")]
mod large_product;
pub mod map;
mod partial;
mod print;
pub mod reduce;
pub mod together;
pub mod zip;

#[cfg(all(test, feature = "std"))]
mod tests;
