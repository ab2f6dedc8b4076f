//! The layout algebra, one file an operation.
//!
//! A file holds the type-level algorithm, which decides the result's type and refuses what is
//! statically wrong; the call into [`flat`](crate::flat) for the run-time values; and the public
//! trait, methods and result alias.
//!
//! A type that implements `Fold` is the state of a loop over leaves. Its parameters are the loop's
//! variables, `Take<S, D>` is their value after the leaf `S:D`, and `Out` is what the loop returns.
//! `Done` is the list built so far, and `St` the first refusal so far. A comparison is true only
//! where it is certain, so `NotBelow<A, B>` says more than `Not<Below<A, B>>`. `Over<A, B>` is `A / B`.

// The reference lists methods in the order of these modules.
mod operation;

mod modes;
mod slice;

mod flatten;
mod join;

mod coalesce;
mod filter;

mod compose;

mod complement;
mod divide;
mod product;

mod blocked;
mod left_inverse;
mod right_inverse;

mod common;
mod compact;
mod ordered;
mod recast;
mod regroup;
mod search;
mod tiler;

pub use blocked::*;
pub use coalesce::*;
pub use common::*;
pub use compact::*;
pub use complement::*;
pub use compose::*;
pub use divide::*;
pub use filter::*;
pub use flatten::*;
pub use join::*;
pub use left_inverse::*;
pub use modes::*;
pub use ordered::*;
pub use product::*;
pub use recast::*;
pub use right_inverse::*;
pub use slice::*;
pub use tiler::*;
