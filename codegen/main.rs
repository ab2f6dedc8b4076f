//! The build script: writes the tables that are too repetitive to keep by hand, and probes the compiler.

mod hex;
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
    fs::write(out.join("tersely.rs"), messages::terse_bounds())?;
    fs::write(out.join("given.rs"), messages::screens())?;
    fs::write(out.join("missing_bound.rs"), methods::message_macro())?;
    fs::write(out.join("hex.rs"), hex::source())?;
    fs::write(out.join("literals.rs"), literals::source())?;
    fs::write(out.join("arguments.rs"), literals::arguments())?;
    fs::create_dir_all(out.join("methods"))?;
    for (name, source) in methods::files() {
        fs::write(out.join("methods").join(name), source)?;
    }
    for (name, holds) in probe::findings(&out)? {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-env-changed={}", probe::STRICT);
    for variable in probe::WRAPPERS {
        println!("cargo::rerun-if-env-changed={variable}");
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
