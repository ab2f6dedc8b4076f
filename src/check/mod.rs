//! Questions about a layout: as bounds, as constants, as assertions and as methods.
//!
//! The trait solver answers the bounds. The rest is answered on values, by `const fn`s that the
//! assertions and the methods share, since only those can find and print a counterexample.

mod aliasing;
mod assertions;
mod banks;
mod bounds;
mod constants;
mod description;
mod fixed;
mod function;
mod leaf_table;
mod message;
mod overlap;
mod questions;
mod verdicts;
pub mod verify;

pub(crate) use aliasing::{Aliasing, Distinct};
#[cfg(feature = "alloc")]
pub(crate) use banks::{BANK_BYTES, BANKS};
pub(crate) use bounds::Contiguity;
pub use bounds::{ConstExtent, Contiguous, HasShape, StaticLayout};
pub(crate) use description::{Described, Description};
pub(crate) use fixed::{Fixed, origin_in_array};
#[cfg(feature = "alloc")]
pub(crate) use function::OffsetFunction;
pub(crate) use message::{Message, Word};
pub use questions::LayoutChecks;

/// What the assertions expand to.
#[doc(hidden)]
pub mod __check {
    pub use super::banks::{Readers, no_bank_conflict};
    pub use super::description::describe;
    pub use super::verdicts::{contiguous, fits, injective, same_function, same_type, vectorizable};
}
