//! The innermost loops around a user's closure. They are compiled once for each closure, so they
//! are few and short.
//!
//! Those that vectorise are compiled again for wide registers. In a map from one source to smaller elements, and in a
//! reduction to larger totals, shuffles and not memory set the pace. Those are compiled once more, for the widest.

pub mod cursor;
pub mod reducer;
mod rows;
