//! Keeps a compile error short.
//!
//! rustc follows an unmet bound with each impl that led to it, in typenum's binary, and with the
//! source of the macros that wrote them: some 50 lines. It starts that list afresh at the `where`
//! clause of a generic associated type, so every refusal passes through one.
//!
//! That also frees the impl of a public bound to be `do_not_recommend`: a refusal keeps its own
//! message, and generic code is told of the public trait and not of what lies behind it.
//!
//! The build script tests that all this works, and then sets `short_errors`. It does not under the
//! next trait solver, which stops at the first `do_not_recommend`, nor under a compiler that checks
//! the clause where it is written. There a refusal leads straight to its message, in more lines.

use super::decimal::Spell;
use super::{Fine, Nat, Refused, Status, U1, cause, holds};

/// Implements `$Trait` for `Refused`, under a bound that never holds. rustc reports that bound, whose
/// message is that of the cause.
macro_rules! refusal {
    ($Trait:path, $Verb:ty $(, $P:ident)?) => {
        const _: () = {
            use $crate::meta::{Nat, Refused, decimal::Spell, report};

            #[cfg(short_errors)]
            #[diagnostic::do_not_recommend]
            impl<C: report::Report, A: Nat<Digits: Spell>, B: Nat<Digits: Spell> $(, $P)?> $Trait for Refused<C, A, B>
            where
                for<'a> report::Refusal<'a, C, $Verb, A, B>: Sized,
            {
            }

            #[cfg(not(short_errors))]
            impl<C, A: Nat<Digits: Spell>, B: Nat<Digits: Spell> $(, $P)?> $Trait for Refused<C, A, B>
            where
                C: $crate::meta::Explain<$Verb, report::Decimal<A>, report::Decimal<B>>,
            {
            }
        };
    };
}
pub(super) use refusal;

/// A type that never exists, since no cause is [`Allowed`]. Use it as
/// `for<'a> Refusal<'a, …>: Sized`. The lifetime defers its `where` clause to the caller: a plain
/// mention would need that clause beside it, which would bring the long list back.
#[cfg(short_errors)]
pub type Refusal<'a, Cause, Verb, A, B> = <Cause as Report>::Refusal<'a, (Verb, Decimal<A>, Decimal<B>)>;

pub type Decimal<N> = <<N as Nat>::Digits as Spell>::Spelled;

#[cfg(short_errors)]
#[rustfmt::skip] // Each refusal quotes these lines.
pub trait Report {
    type Refusal<'a, Details> where Self: Allowed<Details>;
}

#[cfg(short_errors)]
#[rustfmt::skip]
impl<Cause> Report for Cause {
    type Refusal<'a, Details> = () where Self: Allowed<Details>;
}

/// [`Explain`](super::Explain), behind a blanket impl, since rustc would list the impls of any other trait.
#[cfg(short_errors)]
pub trait Allowed<Details> {}

#[cfg(short_errors)]
impl<Cause: super::Explain<Verb, A, B>, Verb, A, B> Allowed<(Verb, A, B)> for Cause {}

/// A status that is `Fine`, or that generic code cannot compute yet. It lets a function refuse
/// concrete types under `cargo check` and still cost generic code no bound. So it proves nothing:
/// the function must also assert its status in a `const` block.
///
/// rustc checks the `where` clause of `Judge::Passed` only once it has chosen the impl. The build
/// script tests that. Under a compiler that is stricter, every status passes here.
pub trait NotRefused<Verb> {}

#[cfg(short_errors)]
#[diagnostic::do_not_recommend]
impl<S: Status, Verb> NotRefused<Verb> for S where for<'a> S::Passed<'a, Verb>: Sized {}

// Under a binder, the next solver explains a projection that fails, but not a trait.
#[cfg(all(lenient_clauses, not(short_errors)))]
impl<S: Status, Verb> NotRefused<Verb> for S where for<'a> S::Passed<'a, Verb>: Exists<Proof = ()> {}

#[cfg(all(lenient_clauses, not(short_errors)))]
pub trait Exists {
    type Proof;
}

#[cfg(all(lenient_clauses, not(short_errors)))]
impl<T> Exists for T {
    type Proof = ();
}

#[cfg(not(lenient_clauses))]
impl<S: Status, Verb> NotRefused<Verb> for S {}

/// Holds the `where` clause that [`NotRefused`] relies on. It is a supertrait of `Status`, so for a generic
/// status rustc uses that bound in place of the impl below, and never checks the clause.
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
refusal!(Passes<Verb>, Verb, Verb);

/// A status that the solver can work out, since it depends on no generic type: see [`tersely`](super::tersely).
#[cfg(short_errors)]
pub trait Computed {
    type Proof;
}

#[cfg(short_errors)]
impl Computed for Fine {
    type Proof = ();
}

#[cfg(short_errors)]
impl<Cause, A, B> Computed for Refused<Cause, A, B> {
    type Proof = ();
}

/// `X` is an argument of this kind: see [`given`](super::given).
pub trait OfKind<X> {}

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
