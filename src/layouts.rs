//! Short names and bounds for the layouts in a function's signature.
//!
//! A function that takes one of the names is compiled once, and [`retype`](crate::TensorBase::retype)
//! fits a view or a tensor to it. One that takes a bound keeps its caller's static leaves.
//!
//! ```
//! use strida::layouts::Rows;
//! use strida::prelude::*;
//!
//! fn trace(matrix: View<i32, Rows<2>>) -> i32 {
//!     (0..matrix.shape().0).map(|i| matrix[(i, i)]).sum()
//! }
//! let square = View::new(&[1, 2, 3, 4], layout!(4:1))?.reshape((2, 2), RowMajor);
//! assert_eq!(trace(square.retype()?), 5);
//! assert_eq!(trace(square.map(|x| 10 * x).retype()?), 50);
//! # Ok::<(), Error>(())
//! ```

pub use crate::algebra::TileToShapeBy;
pub use crate::swizzle::{Invertible, Recast};
pub use crate::tensor::layouts::*;
