//! The layers of `src` import one way only.

use std::fs;
use std::path::Path;

/// A module may name those in its own row and in the rows before it.
const LAYERS: &[&[&str]] = &[
    &["error"],
    &["flat"],
    &["meta"],
    &["tuple"],
    &["shape"],
    &["layout"],
    &["algebra"],
    &["swizzle"],
    &["check"],
    &["dynamic"],
    &["kernel"],
    &["tensor"],
    &["thread", "picture", "tokens", "interop"],
];

fn level(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Each module that code under `folder` names by a `crate::` path, with where it does.
fn imports(folder: &Path, found: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            imports(&path, found);
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for after in line.split("crate::").skip(1) {
                let name = after.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                found.push((name.to_owned(), format!("{}: {}", path.display(), line.trim())));
            }
        }
    }
}

#[test]
fn no_layer_imports_a_later_one() {
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let folder = entry.unwrap().path();
        let module = folder.file_name().unwrap().to_str().unwrap();
        if !folder.is_dir() || module == "bin" {
            continue;
        }
        let own = level(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        let mut found = Vec::new();
        imports(&folder, &mut found);
        for (theirs, place) in found.iter().filter_map(|(name, place)| Some((level(name)?, place))) {
            assert!(theirs <= own, "{place}");
            checked += 1;
        }
    }
    assert!(checked > 100, "found only {checked} imports");
}
