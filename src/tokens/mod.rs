//! Layouts, shapes and tilers to and from tokens, for other crates' proc macros.
//! Needs the feature `tokens`.
//!
//! Each `…Syntax` implements syn's `Parse`, and keeps what was written: its spans, and the leaves
//! whose values a macro cannot know. It converts to a value if every leaf is a literal, and in any
//! case to typed code. `docs/macros.md` is the guide.

mod emit;
mod fragments;
mod leaf;
mod offset;
mod parse;
mod swizzled;
mod syntax;
mod tiler;

pub use leaf::{LeafKind, LeafSyntax};
pub use swizzled::SwizzledSyntax;
pub use syntax::{LayoutSyntax, ShapeSyntax};
pub use tiler::{TilerForm, TilerSyntax};
