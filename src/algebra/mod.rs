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

mod operation;

mod blocked;
mod coalesce;
mod common;
mod compact;
mod complement;
mod compose;
mod divide;
mod filter;
mod flatten;
mod join;
mod left_inverse;
mod modes;
mod ordered;
mod product;
mod recast;
mod regroup;
mod right_inverse;
mod search;
mod slice;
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
