//! The layers, folders and files of `src` import one way only.
//!
//! Every path counts, however it is spelled. A method call has no path, so it is not seen.
// The files' names are compared as text, with `/` in them.
#![cfg(unix)]

#[path = "layers/imports.rs"]
mod imports;
#[path = "layers/modules.rs"]
mod modules;

use imports::{Import, imports};
use modules::{Module, modules};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may import from the rows before its own.
const LAYERS: &[&[&str]] = &[
    &["error"],
    &["flat"],
    &["meta"],
    &["tuple"],
    &["shape"],
    &["layout"],
    &["macros"],
    &["algebra"],
    &["swizzle"],
    &["check"],
    &["pattern"],
    &["dynamic"],
    &["walk"],
    &["kernel"],
    &["tensor"],
    &["thread", "picture", "tokens", "interop"],
    &["atoms"],
    &["api", "layouts"],
    &["lib"],
];

/// The files that do import each other. A pair must leave this list when it is untangled.
const TANGLED: &[(&str, &str)] = &[
    // The kinds are traits whose associated types have each other's kinds, as `Bool` chooses a `Nat`.
    ("meta/boolean.rs", "meta/decimal.rs"),
    ("meta/boolean.rs", "meta/extent.rs"),
    ("meta/boolean.rs", "meta/hex.rs"),
    ("meta/boolean.rs", "meta/int.rs"),
    ("meta/boolean.rs", "meta/nat.rs"),
    ("meta/boolean.rs", "meta/node.rs"),
    ("meta/boolean.rs", "meta/status.rs"),
    ("meta/division.rs", "meta/extent.rs"),
    ("meta/division.rs", "meta/nat.rs"),
    ("meta/extent.rs", "meta/int.rs"),
    ("meta/hex.rs", "meta/nat.rs"),
    ("meta/int.rs", "meta/nat.rs"),
    ("meta/node.rs", "meta/tuples.rs"),
    ("meta/report.rs", "meta/status.rs"),
    // The generated table of literals is a macro, which calls back the one that consults it.
    ("macros.rs", "meta/literal.rs"),
    // `IsLayout` names its supertraits and results, and they are bounded by it.
    ("layout/index.rs", "layout/mod.rs"),
    ("layout/index.rs", "layout/offsets.rs"),
    ("layout/index.rs", "layout/operand.rs"),
    // A tuple has a list of items, and a list makes a tuple.
    ("tuple/list.rs", "tuple/tree.rs"),
];

fn source() -> Vec<Module> {
    modules(&|file| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file)).ok())
}

fn name(file: &Path) -> &str {
    file.to_str().unwrap()
}

fn layer(file: &Path) -> &str {
    name(file).split('/').next().unwrap().trim_end_matches(".rs")
}

fn level(file: &Path) -> usize {
    let row = LAYERS.iter().position(|row| row.contains(&layer(file)));
    row.unwrap_or_else(|| panic!("{} is in no layer", file.display()))
}

fn describe(import: &Import) -> String {
    format!("{} takes `{}` from {}", import.from.display(), import.name, import.to.display())
}

fn against_the_layers(imports: &[Import]) -> BTreeSet<String> {
    let wrong = |import: &&Import| level(import.to) >= level(import.from) && layer(import.to) != layer(import.from);
    imports.iter().filter(wrong).map(describe).collect()
}

/// The two folders, side by side in a third, that an import leaves and enters.
fn sibling_folders<'a>(import: &Import<'a>) -> Option<(&'a Path, &'a Path)> {
    let from = import.from.ancestors().skip(1).take_while(|folder| !import.to.starts_with(folder)).last()?;
    let to = import.to.ancestors().skip(1).take_while(|folder| !import.from.starts_with(folder)).last()?;
    Some((from, to))
}

/// An import for each step of a ring of folders, of any length.
fn in_rings_of_folders(imports: &[Import]) -> BTreeSet<String> {
    let mut steps: BTreeMap<_, _> =
        imports.iter().filter_map(|import| Some((sibling_folders(import)?, import))).collect();
    loop {
        let (left, entered): (Vec<_>, Vec<_>) = steps.keys().copied().unzip();
        steps.retain(|(from, to), _| entered.contains(from) && left.contains(to));
        if steps.len() == left.len() {
            return steps.into_values().map(describe).collect();
        }
    }
}

/// Each pair of files that import each other, with an import in each direction.
fn mutual_files<'a>(imports: &[Import<'a>]) -> BTreeMap<(&'a str, &'a str), [String; 2]> {
    let used = imports.iter().filter(|import| !import.in_passing);
    let steps: BTreeMap<_, _> = used.map(|import| ((name(import.from), name(import.to)), import)).collect();
    let forward = steps.iter().filter(|((from, to), _)| from < to);
    forward.filter_map(|(&(a, b), there)| Some(((a, b), [describe(there), describe(steps.get(&(b, a))?)]))).collect()
}

#[test]
fn src_imports_one_way() {
    let modules = source();
    let mut imports = imports(&modules);
    assert!(imports.len() > 2000, "found only {} imports", imports.len());

    let mut mutual = mutual_files(&imports);
    let is_listed = |from: &Path, to: &Path| TANGLED.contains(&(name(from).min(name(to)), name(from).max(name(to))));
    imports.retain(|import| !is_listed(import.from, import.to));

    let mut faults = against_the_layers(&imports);
    faults.extend(in_rings_of_folders(&imports).iter().map(|step| format!("in a ring of folders, {step}")));
    for pair in TANGLED {
        if mutual.remove(pair).is_none() {
            faults.insert(format!("{pair:?} is untangled: take it off the list"));
        }
    }
    faults.extend(mutual.values().map(|both| both.join(", and ")));
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A small crate in which `flat/mod.rs` has the text `flat`, and `tensor/a/mod.rs` the text `a`.
fn planted(flat: &str, a: &str) -> Vec<Module> {
    let files = BTreeMap::from([
        ("lib.rs", "mod api; mod flat; mod tensor; pub use api::*;"),
        ("api.rs", "pub use crate::tensor::View;"),
        ("flat/mod.rs", flat),
        ("tensor/mod.rs", "mod a; mod b; mod c; pub use c::*; #[macro_export] macro_rules! view { () => {} }"),
        ("tensor/a/mod.rs", a),
        ("tensor/b/mod.rs", "pub struct B(super::a::A);"),
        ("tensor/c/mod.rs", "pub struct View(super::b::B);"),
    ]);
    modules(&|file| files.get(file.to_str()?).map(|&text| text.to_owned()))
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let faults = |text| against_the_layers(&imports(&planted(text, "")));
    for text in [
        "use crate::tensor::View;",
        "use crate::View;",
        "use crate::{\n    flat::X,\n    tensor::{self as other},\n};",
        "use super::tensor::View as Other;",
        "use crate::*; fn f(_: View) {}",
        "use crate as root; fn f(_: root::View) {}",
        "mod inner { fn f() { super::super::View::new(); } }",
        "macro_rules! m { () => { $crate::View } }",
        "fn f() { crate::view!() }",
        "fn f() { 0..crate::View::LEN }",
        "pub use crate::api::View;",
    ] {
        assert!(!faults(text).is_empty(), "{text}");
    }
    assert!(faults("/// [`crate::View`]\nconst A: &str = \"crate::View\"; // crate::View").is_empty());
}

#[test]
fn rings_are_seen() {
    let count = |text| {
        let modules = planted("", text);
        (in_rings_of_folders(&imports(&modules)).len(), mutual_files(&imports(&modules)).len())
    };
    assert_eq!(count("pub struct A;"), (0, 0));
    assert_eq!(count("pub struct A(super::b::B);"), (2, 1));
    assert_eq!(count("use super::*; pub struct A(View);"), (3, 0));
}
