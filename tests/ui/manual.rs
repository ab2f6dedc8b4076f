//! Holds `docs/errors.md` to the cases and their snapshots.

use std::fs;
use std::path::Path;

/// The lines of the next fenced block.
fn next_block<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let is_fence = |line: &&str| line.starts_with("```");
    lines.find(is_fence).expect("a block follows");
    lines.take_while(|line| !is_fence(line)).collect()
}

fn assert_quotes(path: &Path, quoted: &[&str]) {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    assert!(!quoted.is_empty());
    for line in quoted {
        assert!(text.lines().any(|own| own.trim() == line.trim()), "{} has no line `{line}`", path.display());
    }
}

/// After `<!-- ui-tests/CASE -->` comes a block of its code, and for a misuse, one of its error.
#[test]
fn the_manual_quotes_the_cases() {
    let manual = fs::read_to_string("docs/errors.md").unwrap();
    let (mut lines, mut errors) = (manual.lines(), 0);
    while let Some(case) = lines.find_map(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->")) {
        let case = Path::new(case);
        assert_quotes(case, &next_block(&mut lines));
        if !case.starts_with("ui-tests/pass") {
            assert_quotes(&case.with_extension("stderr"), &next_block(&mut lines));
            errors += 1;
        }
    }
    assert_eq!(errors, manual.matches("```text").count(), "an error in the manual names no case");
}
