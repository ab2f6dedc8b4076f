//! The build script: writes the tables that are too repetitive to keep by hand.

mod literals;
mod messages;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("messages.rs"), messages::source())?;
    fs::write(out.join("holds.rs"), messages::bounds())?;
    fs::write(out.join("literals.rs"), literals::source())?;
    println!("cargo::rerun-if-changed=codegen");
    println!("cargo::rerun-if-changed=src/error/catalog.rs");
    Ok(())
}
