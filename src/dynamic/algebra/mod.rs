//! The operations. Each file mirrors the one of the same name in the typed algebra, which states
//! the laws.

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
mod operation;
mod ordered;
mod product;
mod recast;
mod regroup;
mod right_inverse;
mod slice;
mod tiler;

pub(super) use {coalesce::merged, compact::packed, compose::trace, join::tuple_of};
