//! Spares rust-analyzer the statuses.
//!
//! A status is a far deeper computation than a result. rust-analyzer gives up at depth 50, and then
//! forgets the result too. It only has to show types, since `cargo check` reports the refusals. So
//! a deep status waits on a const expression, which rustc evaluates and rust-analyzer does not.

use super::{CallStatus, Fine, Function, Node};

pub struct Evaluated<const TRUE: bool>;

/// It yields the function and not its status, because an undecided solver tries out both impls.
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

/// [`CallStatus`], for the compiler alone.
pub type DeepStatus<F, A> = CallStatus<<Evaluated<{ 0 < 1 }> as Checks>::Chosen<F>, A>;
