//! The `strida` command, run as a user runs it.
#![cfg(feature = "cli")]

mod cute;
mod eval;
mod explain;
mod fuzz;
mod manual;
mod show;

use std::io::Write;
use std::process::{Child, Command, Stdio};

struct Outcome {
    status: Option<i32>,
    out: String,
    errors: String,
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_strida"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run_with_input(arguments: &[&str], input: &[u8]) -> Outcome {
    let mut child = start(arguments);
    let mut pipe = child.stdin.take().unwrap();
    // Both pipes can fill up, so they must move at the same time.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}

fn run(arguments: &[&str]) -> Outcome {
    run_with_input(arguments, b"")
}
