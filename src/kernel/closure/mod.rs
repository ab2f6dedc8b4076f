//! The innermost loops around a user's closure. They are compiled once for each closure, so they
//! are few and short.
//!
//! Those that vectorise are compiled again for wide registers. Where elements change size, the shuffles and not the
//! memory set the pace, so those loops are compiled once more, for the widest.

pub mod cursor;
pub mod reducer;
mod rows;
