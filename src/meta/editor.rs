//! Spares rust-analyzer the statuses.
//!
//! A status is a far deeper computation than a result. rust-analyzer gives up at depth 50, and then
//! forgets the result too. It only has to show types, since `cargo check` reports the refusals. So
//! a deep status waits on a const expression, which rustc evaluates and rust-analyzer does not.

use super::{CallStatus, Fine, Function, Node};

/// rustc evaluates the argument of `Evaluated<{ 0 < 1 }>`. For rust-analyzer it stays unknown.
pub struct Evaluated<const TRUE: bool>;

/// Passes `F` through once the constant is known to be true. It yields the function and not its status,
/// because a solver that cannot decide tries out both impls, and would compute the status after all.
pub trait Checks {
    type Chosen<F: Function>: Function;
}

impl Checks for Evaluated<true> {
    type Chosen<F: Function> = F;
}

// No type names this. With a sole impl, rust-analyzer would choose it whatever the constant.
impl Checks for Evaluated<false> {
    type Chosen<F: Function> = Self;
}

impl Function for Evaluated<false> {
    type Out<A: Node> = A;
    type Status<A: Node> = Fine;
}

/// [`CallStatus`], which rustc computes and rust-analyzer skips.
pub type DeepStatus<F, A> = CallStatus<<Evaluated<{ 0 < 1 }> as Checks>::Chosen<F>, A>;
