//! Runs rustc on a case, for its whole output. trybuild trims what it records.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

#[derive(Clone, Copy)]
pub enum Emit {
    /// As `cargo check` does.
    Metadata,
    Program,
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

pub fn version() -> String {
    String::from_utf8(rustc().arg("--version").output().unwrap().stdout).unwrap().trim().to_owned()
}

/// The programs under a folder of `ui-tests`. Cargo runs a test in its package's root.
pub fn cases(folder: &str) -> Vec<PathBuf> {
    let (mut found, mut pending) = (Vec::new(), vec![Path::new("ui-tests").join(folder)]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    assert!(!found.is_empty(), "ui-tests/{folder} has no cases");
    found.sort();
    found
}

/// The folder of a build of the library with its default features, as most users have it.
fn library() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--offline", "--package", "strida", "--lib", "--target-dir"]).arg(&target);
        assert!(cargo.status().unwrap().success(), "the library does not build");
        target.join("debug")
    })
}

/// Where the output for a case goes.
pub fn program(case: &Path) -> PathBuf {
    library().join("cases").join(case).with_extension(env::consts::EXE_EXTENSION)
}

/// What rustc prints, as `Ok` if the case compiles.
pub fn compile(case: &Path, emit: Emit) -> Result<String, String> {
    let out = program(case);
    fs::create_dir_all(out.parent().unwrap()).unwrap();
    let emit = match emit {
        Emit::Metadata => "--emit=metadata",
        Emit::Program => "--emit=link",
    };
    let output = rustc()
        .args(["--edition=2024", "--color=never", emit])
        .arg(format!("--extern=strida={}", library().join("libstrida.rlib").display()))
        .arg(format!("-Ldependency={}", library().join("deps").display()))
        .args([Path::new("-o"), &out, case])
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}
