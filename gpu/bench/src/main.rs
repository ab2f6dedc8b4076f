//! Checks every kernel against a result from the CPU, and times it. It prints Markdown tables.

mod bench;
mod copies;
mod examples;
mod products;

use bench::{Bench, Outcome};
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// Checks every kernel on an NVIDIA GPU, and times it beside cuBLAS or a device copy
#[derive(Parser)]
struct Options {
    /// Run only the jobs whose names contain one of these
    words: Vec<String>,
    /// Check small sizes only, as under a sanitizer
    #[arg(long)]
    check_only: bool,
    /// The output of examples/gpu/ptx.sh, to run the examples' kernels too
    #[arg(long, value_name = "FILE")]
    ptx: Option<PathBuf>,
    /// The folder that holds cute/, to time the examples beside CuTe C++, which needs nvcc
    #[arg(long, value_name = "FOLDER", requires = "ptx")]
    cute: Option<PathBuf>,
    /// Time the copies in PyTorch and CuPy too, which needs python3 with both
    #[arg(long)]
    peers: bool,
    /// Draws the random permutations
    #[arg(long, default_value_t = 20)]
    seed: u64,
}

fn run(bench: &Bench, options: &Options) -> Outcome {
    let context = bench.stream.context();
    println!("{}, compute capability {:?}", context.name()?, context.compute_capability()?);
    let is_hopper = context.compute_capability()? == (9, 0);
    let examples = options.ptx.as_deref().map(|ptx| examples::Kernels::load(bench, "strida", ptx)).transpose()?;
    copies::check_awkward(bench)?;
    if is_hopper {
        products::check_awkward(bench)?;
    } else {
        println!("The product is left out: it needs a Hopper.");
    }
    examples.iter().try_for_each(|kernels| kernels.check_awkward())?;
    if options.check_only {
        return Ok(());
    }
    copies::report(bench, options.seed, options.peers)?;
    if is_hopper {
        products::report(bench)?;
    }
    examples.map_or(Ok(()), |kernels| examples::report(bench, kernels, options.cute.as_deref()))
}

fn main() -> ExitCode {
    let options = Options::parse();
    let (outcome, status) = match Bench::new(options.words.clone()) {
        Ok(bench) => (run(&bench, &options), 1),
        Err(error) => (Err(error), 2),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            status.into()
        },
        |()| ExitCode::SUCCESS,
    )
}
