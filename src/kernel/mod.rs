//! Loops on raw pointers, as fast as the machine allows: copies, closures and reductions.
//!
//! | Folder | Holds |
//! |---|---|
//! | [`simd`] | the trait of a back end, and the vector algorithms that back ends share |
//! | [`arch`] | the back ends |
//! | [`strategy`] | the planners, which cut a job into units of work for those |
//! | [`closure`] | the only generic code: the innermost loops around a user's closure |
//!
//! Two rules hold in every file:
//!
//! 1. Only the bytes of the listed elements are read or written, since a gap between them may
//!    belong to another thread. Assembly alone may load from a gap in a source, and discards those
//!    bytes. An element may be written more than once.
//! 2. Elements may hold padding and pointers, so their bytes move only as `MaybeUninit`, through
//!    `ptr::copy_nonoverlapping` or through inline assembly, and never as integers.
//!
//! A copy, or a part of one, is called *valid* when all its source elements may be read and all
//! its destination elements written, and those are distinct and none of the source's. The source's
//! strides may be 0 or overlap, and either side's may be negative.

mod buffer;
mod operand;

mod simd;

mod arch;

mod machine;

mod strategy;

mod closure;

mod entry;

#[cfg(test)]
pub mod tests;

pub use closure::cursor::Cursor;
pub use closure::equality::are_equal;
pub use closure::folding::fold_batches;
pub use closure::line::{suits_single_loop, try_fold_wide};
pub use closure::reducer::Closures;
pub use entry::{can_reduce, copy, reduce, swap, try_fill};
pub use operand::{Memory, Operand, Swizzle};
#[cfg(feature = "matrixmultiply")]
pub use simd::cache::PAGE;
pub use strategy::apply::{apply, apply_panel, batch::Visit};
pub use strategy::reduce::reducer::WIDE_ROW;
