//! Compile errors, from the programs in `ui-tests/`.
//!
//! - `fail/` fails under `cargo check`. trybuild keeps a snapshot beside each, except in
//!   `headline/`: trybuild has rustc print types whole, and those would fill pages.
//! - `build/` fails only in a full build. Its snapshots hold the headline alone.
//! - `pass/` compiles and runs.
//!
//! To rewrite trybuild's snapshots: `TRYBUILD=overwrite cargo test --all-features --test ui`.

mod compiler;
mod manual;
mod rules;

use compiler::{Emit, cases, compile};
use std::io::{self, Write};
use std::process::Command;

/// The wording of errors changes from one compiler to the next.
const PINNED: &str = "rustc 1.95.";

/// Says so past the harness's capture, which hides the output of a test that passes.
#[expect(clippy::explicit_write, reason = "`eprintln!` is captured")]
fn skip(reason: &str) {
    writeln!(io::stderr(), "skipped: {reason}").unwrap();
}

fn on_pinned_compiler() -> bool {
    let version = compiler::version();
    if !version.starts_with(PINNED) {
        skip(&format!("the wording of compile errors is pinned to {PINNED}x, and this is {version}"));
    }
    version.starts_with(PINNED)
}

#[test]
fn errors_match_their_snapshots() {
    // rustc shortens a path only if its last name is unique among the crates in use.
    if !cfg!(all(
        feature = "bytemuck",
        feature = "cli",
        feature = "ndarray-0_17",
        feature = "rayon",
        feature = "tokens"
    )) {
        return skip("the snapshots of compile errors need `--all-features`");
    }
    if on_pinned_compiler() {
        let tests = trybuild::TestCases::new();
        let whole = cases("fail").into_iter().filter(|case| !case.parent().unwrap().ends_with("headline"));
        whole.for_each(|case| tests.compile_fail(case));
    }
}

#[test]
fn sound_programs_compile_and_run() {
    for case in cases("pass") {
        assert_eq!(compile(&case, Emit::Program), Ok(String::new()), "{}", case.display());
        assert!(Command::new(compiler::program(&case)).status().unwrap().success(), "{}", case.display());
    }
}
