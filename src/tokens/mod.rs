//! Layouts to and from tokens, for other crates' proc macros. `docs/macros.md` is the guide.

mod emit;
mod fragments;
mod offset;
mod parse;
mod syntax;

pub use syntax::{LayoutSyntax, LeafSyntax};
