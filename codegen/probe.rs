//! Asks the compiler a question by compiling a small program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// The trick of `NotRefused` in `meta/report.rs`, at its smallest.
const LENIENT_CLAUSES: &str = "
    pub trait Passes {}
    pub trait Judge { type Passed<'a> where Self: Passes; }
    pub trait NotRefused {}
    impl<S: Judge> NotRefused for S where for<'a> S::Passed<'a>: Sized {}
    fn checked<S: NotRefused>() {}
    pub fn generic<S: Judge>() { checked::<S>() }
";

/// Whether rustc leaves the `where` clause of a generic associated type unchecked in generic code.
/// Some versions do, and none promises to.
pub fn has_lenient_clauses(out: &Path) -> io::Result<bool> {
    let source = out.join("probe.rs");
    fs::write(&source, LENIENT_CLAUSES)?;
    let mut rustc = Command::new(env::var_os("RUSTC").expect("cargo sets RUSTC"));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(out).arg(source);
    Ok(rustc.stderr(Stdio::null()).status()?.success())
}
