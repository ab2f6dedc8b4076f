//! Keeps a compile error short.
//!
//! rustc follows an unmet bound with each impl that led to it, in typenum's binary, and with the
//! source of the macros that wrote them: some 50 lines. It starts that list afresh at the `where`
//! clause of a generic associated type, so every refusal passes through one.
//!
//! That also frees the impl of a public bound to be `do_not_recommend`: a refusal keeps its own
//! message, and generic code is told of the public trait and not of what lies behind it.

use super::decimal::Spell;
use super::{Explain, Fine, Nat, Refused, Status, U1, cause, holds};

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

/// A status that is `Fine`, or that generic code cannot compute yet. It lets a function refuse
/// concrete types under `cargo check` and still cost generic code no bound. So it proves nothing:
/// the function must also assert its status in a `const` block.
///
/// rustc checks the `where` clause of `Judge::Passed` only once it has chosen the impl. The build
/// script tests that. Under a compiler that is stricter, every status passes here.
pub trait NotRefused<Verb> {}

#[cfg(lenient_clauses)]
#[diagnostic::do_not_recommend]
impl<S: Status, Verb> NotRefused<Verb> for S where for<'a> S::Passed<'a, Verb>: Sized {}

#[cfg(not(lenient_clauses))]
impl<S: Status, Verb> NotRefused<Verb> for S {}

/// Like [`Report`], for a whole status. Every status has it as a bound, which keeps generic code
/// from choosing the impl.
#[rustfmt::skip]
pub trait Judge {
    type Passed<'a, Verb> where Self: Passes<Verb>;
}

#[rustfmt::skip]
impl<S> Judge for S {
    type Passed<'a, Verb> = () where Self: Passes<Verb>;
}

/// Only `Fine` meets this. A refusal leads on to its message.
pub trait Passes<Verb> {}

impl<Verb> Passes<Verb> for Fine {}
impl<Cause: Report, A: Nat<Digits: Spell>, B: Nat<Digits: Spell>, Verb> Passes<Verb> for Refused<Cause, A, B> where
    for<'a> Refusal<'a, Cause, Verb, A, B>: Sized
{
}

/// Declares a trait that passes a type through if it meets a bound. Any other type has no
/// `Itself`, so rustc computes nothing from it, and reports it once.
macro_rules! screen {
    ($(#[$meta:meta])* pub trait $Trait:ident $(<$P:ident>)? for $X:ident where $($bound:tt)+) => {
        $(#[$meta])*
        pub trait $Trait<$($P)?> {
            type Itself;

            fn itself(self) -> Self::Itself;
        }

        $crate::meta::screen!(impl $Trait [$($P)?] for $X where $($bound)+);
        // This never applies. rustc commits to a sole impl without looking at its bounds, but not to one of two.
        $crate::meta::screen!(impl $Trait [$($P)?] for $X where $crate::meta::Refused<$X>: $crate::meta::Never);
    };
    (impl $Trait:ident [$($P:ident)?] for $X:ident where $($bound:tt)+) => {
        #[diagnostic::do_not_recommend]
        impl<$X, $($P)?> $Trait<$($P)?> for $X where $($bound)+ {
            type Itself = Self;

            #[inline(always)]
            fn itself(self) -> Self {
                self
            }
        }
    };
}
pub(crate) use screen;

/// Nothing implements this.
pub trait Never {}

// Unsafe code trusts refusals, so a compiler that skipped the deferred clause must not build this crate.
static_assertions::assert_not_impl_any!(Refused<cause::RepeatedMode, U1>: holds::Permutation);
