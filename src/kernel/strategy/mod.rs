//! The kinds of job. Each plans its loops with `walk`, and `apply` and `reduce` fill their buffers by `copy`.

pub mod apply;
pub mod copy;
pub mod fill;
pub mod reduce;
pub mod swap;
