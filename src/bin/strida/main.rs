//! The `strida` command: a calculator for CuTe's layout algebra.

mod answer;
mod atoms;
mod eval;
mod evaluator;
mod explain;
mod facts;
mod failure;
mod functions;
mod output;
mod show;
mod swizzled;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// A calculator for CuTe's layout algebra.
#[derive(Parser)]
#[command(name = "strida", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compute expressions in CuTe's names and notation, and print one answer a line
    #[command(after_long_help = functions::help())]
    Eval {
        /// Such as 'zipped_divide((8,8):(8,1), <2:1,_>)' [default: one a line on standard input]
        #[arg(value_name = "EXPRESSION")]
        expressions: Vec<String>,
    },
    /// Draw a layout as a table of offsets, as SVG or as LaTeX
    Show(show::Options),
    /// Say what a layout is, show the steps of a divide, or show why an operation refuses
    Explain {
        /// A layout, or any expression that `eval` takes
        expression: String,
    },
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    // A refusal sets this before it is printed, so that it counts even if nobody reads it.
    let mut status = ExitCode::SUCCESS;
    let outcome = match Arguments::parse().command {
        Command::Eval { expressions } => eval::run(&expressions, out, &mut status),
        Command::Show(options) => show::run(&options, out),
        Command::Explain { expression } => explain::run(&expression, out, &mut status),
    };
    match outcome {
        Ok(()) => status,
        // The reader has all that it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => status,
        Err(failure) => {
            // There is nowhere left to report a failure of this write.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::FAILURE
        }
    }
}
