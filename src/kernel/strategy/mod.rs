//! The three kinds of job. Each plans its loops with `walk`, and the last two stage data by the first.

pub mod apply;
pub mod copy;
pub mod reduce;
