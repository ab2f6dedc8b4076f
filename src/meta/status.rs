//! Whether an operation succeeded, as a type.
//!
//! The one bound at an operation's public edge is `Status: holds::Operation`. [`Fine`] meets it.
//! For a [`Refused`], the solver goes on to a generated trait whose message has the numbers.

use super::report::Judge;
use super::{Bool, False, IfStatus, NatOf, True, U0};

pub trait Status: Judge {
    type IsFine: Bool;
    /// The first refusal of the two.
    type Then<Later: Status>: Status;
}

/// Nothing static stands against the operation. Run-time values may still.
pub struct Fine;

/// A [`cause`], with the two numbers that its message may name.
pub struct Refused<Cause, A = U0, B = U0>(Cause, A, B);

impl Status for Fine {
    type IsFine = True;
    type Then<Later: Status> = Later;
}

impl<Cause, A, B> Status for Refused<Cause, A, B> {
    type IsFine = False;
    type Then<Later: Status> = Self;
}

#[inline(always)]
pub const fn is_fine<S: Status>() -> bool {
    <S::IsFine as typenum::Bit>::BOOL
}

pub type IsFine<S> = <S as Status>::IsFine;
pub type Then<First, Later> = <First as Status>::Then<Later>;

/// Refuses if `Wrong` holds, naming the extents `A` and `B`.
pub type RefuseIf<Wrong, Cause, A = U0, B = U0> = IfStatus<Wrong, Refused<Cause, NatOf<A>, NatOf<B>>, Fine>;

/// Refuses unless `Right` holds.
pub type Require<Right, Cause, A = U0, B = U0> = IfStatus<Right, Fine, Refused<Cause, NatOf<A>, NatOf<B>>>;

/// Every status of a list: the first refusal wins.
macro_rules! all {
    ($only:ty $(,)?) => { $only };
    ($first:ty, $($later:ty),+ $(,)?) => { $crate::meta::Then<$first, $crate::meta::all![$($later),+]> };
}
pub(crate) use all;

#[allow(dead_code)]
mod messages {
    use crate::meta::decimal::{D, Hundreds, Lead, Thousands};

    /// Leads from a cause to its message. Only a number far beyond `u64` ends here.
    #[diagnostic::on_unimplemented(
        message = "cannot apply this operation to these layouts",
        label = "refused, over numbers too long to print here",
        note = "to see them, make one leaf run-time and print the error of the `try_` twin"
    )]
    pub trait Explain<Verb, A, B> {}

    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

pub use messages::{Explain, cause, verb};

include!(concat!(env!("OUT_DIR"), "/missing_bound.rs"));
pub(crate) use with_missing_bound;

/// For each public bound, a trait of the same name that only [`Fine`] meets.
#[allow(dead_code)]
pub mod holds {
    use super::Fine;
    use super::messages::verb;
    use crate::meta::report::refusal;

    include!(concat!(env!("OUT_DIR"), "/holds.rs"));
}

/// `X: given::Bound<Kind>` checks that the argument `X` is of the right kind, and fails with the message of the
/// public `Bound`. Put it first in an impl, since the next solver reports the first clause that fails.
#[allow(dead_code)]
pub mod given {
    use crate::meta::{OfKind, screen};

    include!(concat!(env!("OUT_DIR"), "/given.rs"));
}

/// `Status: tersely::Bound<P> + Computed<Proof = P>` is [`holds`], for a bound between two or more layouts.
///
/// rustc suggests adding a missing bound, and spells out its types, which for the tiles of a generic
/// layout take 20 KB. It suggests no bound that has an unknown type in it. In generic code the status
/// cannot be computed, so `P` stays unknown, and the suggestion is left out.
#[cfg(short_errors)]
pub mod tersely {
    use super::{Fine, Refused, holds};
    use crate::meta::report::Computed;

    include!(concat!(env!("OUT_DIR"), "/tersely.rs"));
}
