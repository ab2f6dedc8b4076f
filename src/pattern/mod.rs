//! einops' patterns, such as `b t (h d) -> b h t d`.
//!
//! The left side splits the modes of a layout into *axes*, one for each name. The right side puts
//! those in another order, and nests each group into one mode.

mod macros;
pub mod text;
pub mod typed;
