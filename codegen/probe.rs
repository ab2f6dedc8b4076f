//! Asks the compiler questions by compiling small programs.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs, io};

/// Setting this variable makes the build act as if the compiler rejected [`LENIENT_CLAUSES`].
pub const STRICT: &str = "STRIDA_STRICT_CLAUSES";

/// What cargo runs rustc through, outermost first. A wrapper may add flags.
pub const WRAPPERS: [&str; 2] = ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"];

/// The trick of `NotRefused` in `meta/report.rs`, at its smallest. It compiles if rustc leaves the
/// `where` clause of a generic associated type unchecked under a binder. No version promises to.
const LENIENT_CLAUSES: &str = "
    pub trait Passes {}
    pub trait Judge { type Passed<'a> where Self: Passes; }
    impl<S> Judge for S { type Passed<'a> = () where Self: Passes; }
    pub trait Status: Judge {}
    pub trait NotRefused {}
    #[diagnostic::do_not_recommend]
    impl<S: Status> NotRefused for S where for<'a> S::Passed<'a>: Sized {}
    fn checked<S: NotRefused>() {}
    pub fn generic<S: Status>() { checked::<S>() }
";

/// Only the next trait solver compiles this: the old one does not see through a projection in a
/// `where` clause while it reads the supertraits of that clause.
const NEXT_SOLVER: &str = "
    pub trait Same { type Type; }
    impl<T> Same for T { type Type = T; }
    pub trait Base { type Inherited; }
    pub trait Derived: Base<Inherited = <Self as Derived>::Own> { type Own; }
    pub fn generic<T>() where Option<<T as Same>::Type>: Derived {}
";

/// A misuse of [`LENIENT_CLAUSES`]. Errors are short if this one names the trait of the clause, in
/// spite of `do_not_recommend`.
const MISUSE: &str = "
    impl Status for () {}
    pub fn concrete() { checked::<()>() }
";

/// Up to this minor version, the next trait solver overflows the default recursion limit on
/// generic-array's `ArrayLength`. The build script cannot link that crate to try it.
const LAST_WITH_DEEP_LENGTHS: u32 = 98;

/// Each `cfg` that depends on the compiler, and whether it holds.
pub fn findings(out: &Path) -> io::Result<[(&'static str, bool); 4]> {
    let next_solver = compile(out, NEXT_SOLVER)?.status.success();
    let lenient = env::var_os(STRICT).is_none() && compile(out, LENIENT_CLAUSES)?.status.success();
    let misuse = compile(out, &[LENIENT_CLAUSES, MISUSE].concat())?;
    Ok([
        ("next_solver", next_solver),
        ("lenient_clauses", lenient),
        ("short_errors", lenient && String::from_utf8_lossy(&misuse.stderr).contains("`Passes`")),
        ("deep_array_lengths", next_solver && minor_version()? <= LAST_WITH_DEEP_LENGTHS),
    ])
}

/// rustc, as cargo will run it on this crate.
fn rustc() -> Command {
    let wrappers = WRAPPERS.into_iter().filter_map(env::var_os).filter(|wrapper| !wrapper.is_empty());
    let mut words = wrappers.chain(env::var_os("RUSTC"));
    let mut rustc = Command::new(words.next().expect("cargo sets RUSTC"));
    rustc.args(words);
    rustc
}

fn compile(out: &Path, program: &str) -> io::Result<Output> {
    let source = out.join("probe.rs");
    fs::write(&source, format!("#![no_std] #![allow(warnings)] {program}"))?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    rustc()
        .args(["--crate-name", "strida", "--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"])
        .args([out, &source])
        .args(flags.split('\x1f').filter(|flag| !flag.is_empty()))
        .output()
}

fn minor_version() -> io::Result<u32> {
    let version = String::from_utf8_lossy(&rustc().arg("--version").output()?.stdout).into_owned();
    let minor = version.split('.').nth(1).and_then(|minor| minor.parse().ok());
    minor.ok_or_else(|| io::Error::other(format!("cannot read the version `{version}`")))
}
