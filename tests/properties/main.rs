//! Seeded properties of views on run-time layouts of 1 to 16 leaves, against plain index arithmetic.
//!
//! They are quick by default. `STRIDA_CASES=100000 cargo test --release --test properties` is a long run.
#![cfg(feature = "std")]

mod guarded;
mod leaves;
mod partitions;
mod random;
mod reshapes;
mod tiles;
mod typed;
