//! Views, owners, tiles and their algorithms, against brute force and against ndarray.
#![cfg(feature = "std")]

mod algebra;
mod algorithms;
mod arrays;
mod axes;
mod cases;
#[cfg(feature = "bytemuck")]
mod casts;
mod chains;
mod copies;
mod dynamic;
mod elements;
mod empty;
mod functions;
mod gemm;
mod identity;
#[cfg(feature = "ndarray-0_17")]
mod ndarray_views;
mod owners;
#[cfg(feature = "rayon")]
mod parallel;
mod printing;
mod refusals;
mod reshape;
mod support;
mod swizzled;
mod tiles;
