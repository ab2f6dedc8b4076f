//! Planning loops: the leaves of several layouts of one size go in, and loops that visit them
//! together come out.
//!
//! | Step | Where |
//! |---|---|
//! | cut the layouts into loops that they all share, then sort and merge those | [`Nest`] |
//! | the same at a glance, where two loops are enough | [`Panel::of`] |
//! | go by index, where the layouts share no loops | [`runs_by_index`] |
//! | cut a nest into blocks that suit a cache | `block` |
//! | cut a ragged range of a mode into rectangular pieces | [`piece`] |
//!
//! Everything here is a plain value. It touches no element, allocates nothing, and runs on every
//! target. The layouts that take part are called *operands*, and are numbered from 0.
#![forbid(unsafe_code)]
#![cfg_attr(not(has_kernels), allow(unused, reason = "plain loops need only a part of the planner"))]

mod access;
pub mod block;
mod by_index;
mod loops;
mod nest;
mod panel;
pub mod piece;
mod share;

pub use access::Access;
pub use by_index::runs_by_index;
pub use loops::*;
pub use nest::*;
pub use panel::*;
pub use share::Share;
