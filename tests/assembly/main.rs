//! Static indexing costs nothing: optimised, it is the code that one would write by hand.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

static ASSEMBLY: LazyLock<String> = LazyLock::new(assembly);

/// Builds `probe.rs` in release mode, as a crate of its own.
fn assembly() -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assembly");
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = \"probe\"\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\nstrida = {{ path = {root:?}, default-features = false }}\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), include_str!("probe.rs")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--release", "--offline", "--target-dir=target", "--"])
        .args(["--emit=asm=probe.s", "-Ccodegen-units=1"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.join("probe.s")).unwrap()
}

/// The mnemonics of a function, sorted, since registers and order are the allocator's choice.
fn instructions<'a>(assembly: &'a str, name: &str) -> Vec<&'a str> {
    let lines = || assembly.lines().map(|line| line.trim_start_matches('_'));
    // The compiler makes one of two identical functions an alias of the other.
    let alias =
        |line: &'a str| line.strip_prefix(&format!("{name} = ")).or(line.strip_prefix(&format!(".set {name}, ")));
    if let Some(original) = lines().find_map(alias) {
        return instructions(assembly, original.trim_start_matches('_'));
    }
    let body = lines().skip_while(|line| *line != format!("{name}:")).skip(1).map(str::trim);
    let body = body.take_while(|line| *line != ".cfi_endproc" && !line.starts_with(".Lfunc_end"));
    let mut mnemonics: Vec<_> = body.filter_map(|line| line.split_whitespace().next()).collect();
    mnemonics.retain(|word| !word.starts_with('.') && !word.ends_with(':'));
    mnemonics.sort_unstable();
    mnemonics
}

#[test]
fn indexing_compiles_to_the_hand_written_instructions() {
    for case in ["nested", "divided", "mixed", "view", "rows"] {
        let ours = instructions(&ASSEMBLY, &format!("{case}_by_strida"));
        let by_hand = instructions(&ASSEMBLY, &format!("{case}_by_hand"));
        assert!((2..20).contains(&by_hand.len()), "{case}: found {by_hand:?}");
        assert!(ours.len() <= by_hand.len(), "{case}: {ours:?} against {by_hand:?}");
        if case == "nested" {
            assert_eq!(ours, by_hand);
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_for_loop_over_padded_columns_is_vectorised() {
    for case in ["total_of_columns", "total_of_planes"] {
        let ours = instructions(&ASSEMBLY, case);
        assert!(ours.iter().any(|mnemonic| mnemonic.ends_with("paddd")), "{case}: {ours:?}");
    }
}

/// `i16::min` is large before it is optimised, so the compiler is slow to unroll a loop around it.
#[test]
#[cfg(target_arch = "x86_64")]
fn the_totals_of_long_rows_are_vectorised() {
    let labels = ASSEMBLY.lines().filter(|line| line.contains("add_in_best_lanes") && line.ends_with(':'));
    let minima = |label: &str| {
        let ours = instructions(&ASSEMBLY, label.trim_start_matches('_').trim_end_matches(':'));
        ours.iter().filter(|mnemonic| mnemonic.ends_with("pminsw")).count()
    };
    // Four rows, each of which has two registers of totals.
    assert!(labels.map(minima).max() >= Some(8));
}

/// Only the closures of `damp_negatives` and `total_between` have these operations, and each reads a borrowed value under a condition.
#[test]
#[cfg(target_arch = "x86_64")]
fn closures_that_borrow_are_vectorised() {
    for wanted in ["divps", "pminub"] {
        assert!(ASSEMBLY.contains(wanted), "no {wanted}");
    }
}
