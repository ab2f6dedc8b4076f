//! Seeded properties of the loops, against plain index arithmetic, on every back end.
//!
//! They are quick by default. `STRIDA_CASES=20000 cargo test --release --lib` is a long run.

mod blocks;
mod cases;
mod lanes;
mod maps;
mod reductions;
mod swaps;
mod typed;
