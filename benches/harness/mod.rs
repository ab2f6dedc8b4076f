//! Times contenders against a baseline, checks their output, and prints Markdown tables.
//!
//! ```ignore
//! let mut table = Table::new("Fill", "slice::fill", &["strida", "ndarray"]);
//! if selected("fill f32") {
//!     let job = Job::new("fill f32", vec![1.0_f32; 4096])
//!         .target(1.05)
//!         .baseline(|out| out.fill(1.0))
//!         .contender("strida", |out| { /* … */ });
//!     table.row(&job.run());
//! }
//! ```
//!
//! `cargo bench -- WORD…` runs only the jobs whose names contain one of the words. `--cold` empties the caches
//! before each run.

#![allow(dead_code, reason = "each benchmark uses a part of the harness")]

mod job;
mod random;
mod table;

#[allow(unused_imports, reason = "each benchmark uses a part of the harness")]
pub use {
    job::{Job, Outcome, buffer},
    random::Random,
    table::Table,
};

/// Whether the command line asks for the job of this name.
pub fn selected(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| name.contains(&word))
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub fn worst(ratios: &[f64]) -> f64 {
    ratios.iter().copied().fold(0.0, f64::max)
}
