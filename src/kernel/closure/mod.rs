//! The innermost loops around a user's closure. They are compiled once for each closure, so they
//! are few and short.
//!
//! Those that vectorise are compiled again for wide registers. In a map from one source to elements of another size, and
//! in a reduction to larger totals, arithmetic and not memory sets the pace. Those are compiled once more, for the widest.
//! The rarer loops exist only for wide registers: those that hold sources still, that transpose them, and that stream;
//! and those of a reduction that prefetch, or start from blank totals.

mod block;
mod columns;
pub mod cursor;
pub mod equality;
pub mod folding;
pub mod line;
pub mod reducer;
mod rows;
