//! Keeps a compile error short.
//!
//! rustc follows an unmet bound with each impl that led to it, in typenum's binary, and with the
//! source of the macros that wrote them: some 50 lines. It starts that list afresh at the `where`
//! clause of a generic associated type, so every refusal passes through one.
//!
//! That also frees the impl of a public bound to be `do_not_recommend`: a refusal keeps its own
//! message, and generic code is told of the public trait and not of what lies behind it.

use super::decimal::Spell;
use super::{Explain, Nat, Refused, U1, cause, holds};

/// A type that never exists, since no cause is [`Allowed`]. Use it as
/// `for<'a> Refusal<'a, …>: Sized`. The lifetime defers its `where` clause to the caller: a plain
/// mention would need that clause beside it, which would bring the long list back.
pub type Refusal<'a, Cause, Verb, A, B> = <Cause as Report>::Refusal<'a, (Verb, Decimal<A>, Decimal<B>)>;

type Decimal<N> = <<N as Nat>::Digits as Spell>::Spelled;

#[rustfmt::skip] // Each refusal quotes these lines.
pub trait Report {
    type Refusal<'a, Details> where Self: Allowed<Details>;
}

#[rustfmt::skip]
impl<Cause> Report for Cause {
    type Refusal<'a, Details> = () where Self: Allowed<Details>;
}

/// [`Explain`], behind a blanket impl, since rustc would list the impls of any other trait.
pub trait Allowed<Details> {}

impl<Cause: Explain<Verb, A, B>, Verb, A, B> Allowed<(Verb, A, B)> for Cause {}

// Unsafe code trusts refusals, so a compiler that skipped the deferred clause must not build this crate.
static_assertions::assert_not_impl_any!(Refused<cause::RepeatedMode, U1>: holds::Permutation);
