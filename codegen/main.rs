//! The build script: writes the tables that are too repetitive to keep by hand, and probes the compiler.

mod literals;
mod messages;
mod methods;
mod probe;
mod target;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("messages.rs"), messages::source())?;
    fs::write(out.join("holds.rs"), messages::bounds())?;
    fs::write(out.join("missing_bound.rs"), methods::message_macro())?;
    fs::write(out.join("literals.rs"), literals::source())?;
    fs::write(out.join("arguments.rs"), literals::arguments())?;
    fs::create_dir_all(out.join("methods"))?;
    for (name, source) in methods::files() {
        fs::write(out.join("methods").join(name), source)?;
    }
    println!("cargo::rustc-check-cfg=cfg(lenient_clauses)");
    if probe::has_lenient_clauses(&out)? {
        println!("cargo::rustc-cfg=lenient_clauses");
    }
    for (name, is_set) in target::switches() {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=codegen");
    println!("cargo::rerun-if-changed=src/error/catalog.rs");
    Ok(())
}
