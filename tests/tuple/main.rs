//! The tuple algorithms: each on a nested tuple of mixed types, on a bare leaf, and on `()`.
//!
//! `assert_eq!` between tuples compiles only if they have one type, so each row asserts both the
//! type and the value. What must not compile is asserted through the bound that it lacks.

mod convert;
mod edit;
mod fold;
mod func;
mod nesting;
mod search;
mod transform;
mod zip;

use strida::shape;
use strida::typenum::U4;

type Mixed = (U4, (char, (usize, &'static str)), bool);

fn mixed() -> Mixed {
    (shape!(4), ('a', (7, "b")), true)
}
