//! Planning loops: the leaves of several layouts of one size go in, and loops that visit them
//! together come out.
//!
//! | Step | Where |
//! |---|---|
//! | cut the layouts into loops that they all share, then sort and merge those | [`Nest`] |
//! | the same at a glance, where two loops are enough | [`Panel::of`] |
//! | cut the job into several nests, where the layouts share no single one | [`for_each_nest`] |
//! | cut a nest into blocks that suit a cache | `block` |
//! | cut a ragged range of a mode into rectangular pieces | [`piece`] |
//!
//! Everything here is a plain value. It touches no element, allocates nothing, and runs on every
//! target. The layouts that take part are called *operands*, and are numbered from 0.
#![forbid(unsafe_code)]
#![cfg_attr(not(has_kernels), allow(unused, reason = "plain loops need only a part of the planner"))]

mod access;
pub mod block;
mod loops;
mod nest;
mod panel;
pub mod piece;
mod share;
mod unlike;

pub use access::Access;
pub use loops::*;
pub use nest::*;
pub use panel::*;
pub use share::Share;
pub use unlike::for_each_nest;
