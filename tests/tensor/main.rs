//! Views, owners, tiles and their algorithms, against brute force and against ndarray.
#![cfg(feature = "std")]

mod algebra;
mod algorithms;
mod along;
mod arrays;
mod axes;
mod cases;
#[cfg(feature = "bytemuck")]
mod casts;
mod chains;
mod const_generics;
mod constants;
mod copies;
mod dynamic;
mod elements;
mod empty;
mod functions;
mod gemm;
mod generic;
mod identity;
mod loops;
mod many_leaves;
mod memory;
#[cfg(feature = "ndarray-0_17")]
mod ndarray_views;
mod owners;
#[cfg(feature = "rayon")]
mod parallel;
mod printing;
mod ranges;
mod rearrange;
mod refusals;
mod relayout;
mod reshape;
mod retype;
mod support;
mod swizzled;
mod tiles;
mod windows;
