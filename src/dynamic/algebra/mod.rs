//! The operations. Each file mirrors the one of the same name in the typed algebra, which states
//! the laws.

// The reference lists methods in the order of these modules.
mod compact;
mod ordered;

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
mod operation;
mod recast;
mod regroup;
mod tiler;

pub(super) use {coalesce::merged, compact::packed, compose::trace, join::tuple_of, modes::mode_of};
