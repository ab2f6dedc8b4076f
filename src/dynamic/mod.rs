//! The algebra on heap values, for proc macros, calculators and ranks known only at run time.
//!
//! It knows every value, so each operation gives what the trait solver gives for an all-static
//! layout: the same spelling, and the same refusal where there are several to choose from.

mod algebra;
mod array;
mod checks;
mod convert;
mod index;
mod layout;
mod measure;
mod odometer;
mod shape;
mod swizzle;
mod swizzled;
mod text;
mod tile_numbers;
mod tiler;
mod tree;
mod tuple;

pub use layout::DynLayout;
pub(crate) use odometer::Odometer;
pub use swizzle::DynSwizzle;
pub use swizzled::DynSwizzled;
pub use text::ParseError;
pub use tiler::DynTiler;
pub(crate) use tree::PerLeaf;
pub use tuple::DynTuple;

#[cfg(feature = "tokens")]
pub(crate) use text::{MAX_DEPTH, MAX_PARTS};

/// What the `strida` command needs beyond the public API. It may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __cli {
    pub use super::text::{Form, MAX_LENGTH, MAX_PARTS, Term, check_limits, read_expression};

    /// Whether each coordinate has an offset of its own, or `None` if the search gave up.
    pub fn is_injective(layout: &super::DynLayout) -> Option<bool> {
        match crate::flat::check_injective(&mut layout.leaves().to_vec()) {
            Ok(()) => Some(true),
            Err(fault) => (fault == crate::error::Cause::Aliases.fault()).then_some(false),
        }
    }
}
