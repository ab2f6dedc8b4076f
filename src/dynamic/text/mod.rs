//! Reading CuTe's notation, as `docs/cli.md` describes it.
//!
//! The scanner cuts text into tokens, the parser nests them into a `Term`, and a term is then
//! read as whatever its place calls for: a layout, a tiler, a shape.

mod error;
mod meaning;
mod parser;
mod scanner;

pub use error::ParseError;

#[cfg(feature = "cli")]
pub use {
    meaning::check_limits,
    parser::{Form, Term, read_expression},
};

/// The longest text, in bytes.
pub const MAX_LENGTH: usize = 1 << 16;
/// How deep brackets may nest. It bounds the stack.
pub const MAX_DEPTH: usize = 64;
/// How many integers and tuples one shape or tiler may have. Some operations are quadratic in it.
pub const MAX_PARTS: usize = 512;
