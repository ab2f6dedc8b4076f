//! What every misuse promises: one error, at the user's line, short, and in decimal.

use crate::compiler::{Emit, cases, compile};
use crate::on_pinned_compiler;
use std::fs;
use std::path::Path;

const MOST_LINES: usize = 25;

/// The rules that rustc's output for a case breaks.
fn broken_rules(case: &Path, printed: &str, emit: Emit) -> Vec<&'static str> {
    let error = printed.split("\nerror: aborting").next().unwrap().trim_end();
    let headline = error.lines().next().unwrap_or_default();
    let headlines = error.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
    let mut places = error.lines().filter(|line| line.trim_start().starts_with("-->"));
    let in_case = |place: &str| place.contains(case.to_str().unwrap());
    let at_users_line = match emit {
        Emit::Metadata => places.next().is_some_and(in_case),
        // An error in a generic constant starts in the library, and a note leads to the caller.
        Emit::Program => places.any(in_case),
    };
    let rules = [
        (headlines.count() == 1, "exactly one error"),
        (at_users_line, "at the user's line"),
        (error.lines().count() <= MOST_LINES, "at most 25 lines"),
        (!headline.contains("UInt") && !headline.contains("UTerm"), "no typenum in the headline"),
    ];
    rules.into_iter().filter_map(|(holds, rule)| (!holds).then_some(rule)).collect()
}

fn check(folder: &str, emit: Emit) {
    if !on_pinned_compiler() {
        return;
    }
    let mut failures = String::new();
    for case in cases(folder) {
        let printed = compile(&case, emit).expect_err(&format!("{} compiles", case.display()));
        let mut broken = broken_rules(&case, &printed, emit);
        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap_or_default();
        // A headline that quotes a path depends on the features.
        let headline = printed.lines().next().unwrap();
        if !headline.contains("TensorBase") && Some(headline) != snapshot.lines().next() {
            broken.push("the headline of its snapshot");
        }
        if !broken.is_empty() {
            failures += &format!("{} breaks {broken:?}:\n{printed}\n", case.display());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn each_misuse_is_one_short_error_under_cargo_check() {
    check("fail", Emit::Metadata);
}

#[test]
fn each_wrong_array_length_is_one_short_error_in_a_build() {
    check("build", Emit::Program);
}

#[test]
fn the_rules_catch_a_bad_error() {
    let printed = format!("error: `UInt<UTerm, B1>`\n --> src/lib.rs:1:1\n{}error: another\n", "  |\n".repeat(23));
    assert_eq!(broken_rules(Path::new("case.rs"), &printed, Emit::Metadata).len(), 4);
}
