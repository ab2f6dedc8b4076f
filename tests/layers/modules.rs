//! Reads a crate's modules as tokens, so that comments and strings name nothing and macros hide nothing.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The names between the `::` of a path.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    pub path: Segments,
    pub file: PathBuf,
    pub items: BTreeSet<String>,
    pub exported_macros: BTreeSet<String>,
    pub uses: Vec<Use>,
    /// Every path outside a `use`. A lone name is a path too.
    pub mentions: BTreeSet<Segments>,
}

pub struct Use {
    pub path: Segments,
    /// The name that it brings into scope, or `*`.
    pub name: String,
    pub public: bool,
}

/// Every module under `lib.rs`, whatever its `cfg`. `read` gives a file's text, if there is such a file.
pub fn modules(read: &dyn Fn(&Path) -> Option<String>) -> Vec<Module> {
    let mut reader = Reader { read, modules: Vec::new() };
    reader.file(Vec::new(), "lib.rs".into());
    reader.modules
}

struct Reader<'a> {
    read: &'a dyn Fn(&Path) -> Option<String>,
    modules: Vec<Module>,
}

impl Reader<'_> {
    fn tokens(&self, file: &Path) -> TokenStream {
        (self.read)(file).unwrap_or_else(|| panic!("cannot read {}", file.display())).parse().unwrap()
    }

    fn file(&mut self, path: Segments, file: PathBuf) {
        let tokens = self.tokens(&file);
        self.module(Module { path, file, ..Module::default() }, tokens);
    }

    fn module(&mut self, mut module: Module, tokens: TokenStream) {
        self.scan(&mut module, tokens, true);
        self.modules.push(module);
    }

    /// `top` says whether what these tokens define belongs to the module, and not to an `impl` or a function.
    fn scan(&mut self, module: &mut Module, tokens: TokenStream, top: bool) {
        let trees: Vec<_> = tokens.into_iter().collect();
        let words: Vec<_> = trees.iter().map(word).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (mut at, mut attributes) = (0, Vec::new());
        while at < trees.len() {
            at += match (&words[at..], &trees[at..]) {
                (["#", "[]", ..], [_, TokenTree::Group(group), ..]) => {
                    attributes.push(group.stream().to_string());
                    2
                }
                (["use", next, ..], _) if !matches!(*next, "<" | "()" | "[]") => {
                    let len = words[at..].iter().position(|&word| word == ";").unwrap();
                    let public = matches!(words[..at], [.., "pub"] | [.., "pub", "()"]);
                    use_tree(Vec::new(), &trees[at + 1..at + len], public, &mut module.uses);
                    len
                }
                (["extern", "crate", name, ..], _) => {
                    module.uses.push(Use { path: vec![name.to_string()], name: name.to_string(), public: false });
                    3
                }
                (["mod", name, ";", ..], _) => {
                    let file = self.locate(&module.file, name, &std::mem::take(&mut attributes));
                    self.file(child(&module.path, name), file);
                    3
                }
                (["mod", name, "{}", ..], [_, _, TokenTree::Group(body), ..]) => {
                    let (path, file) = (child(&module.path, name), module.file.clone());
                    self.module(Module { path, file, ..Module::default() }, body.stream());
                    3
                }
                (["macro_rules", "!", name, ..], [_, _, _, TokenTree::Group(body), ..]) => {
                    if std::mem::take(&mut attributes).iter().any(|attribute| attribute == "macro_export") {
                        module.exported_macros.insert(name.to_string());
                    }
                    self.scan(module, body.stream(), false);
                    4
                }
                (["include", "!", "()", ..], [_, _, arguments, ..]) => {
                    if let Some(file) = included(&module.file, &arguments.to_string()) {
                        self.scan(module, self.tokens(&file), top);
                    }
                    3
                }
                // A visibility such as `pub(in crate::tensor)` imports nothing.
                (["pub", "()", ..], _) => 2,
                (["struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", name, ..], _) if *name != "fn" => {
                    module.items.extend(top.then(|| name.to_string()));
                    2
                }
                // A field, a method, or what a type or a macro's variable has.
                (["." | "$", name, ..], [_, TokenTree::Ident(_), ..])
                    if *name != "crate" && !words[..at].ends_with(&["."]) =>
                {
                    2
                }
                ([">", ":", ":", _, ..], [_, _, _, TokenTree::Ident(_), ..]) => 4,
                (_, [TokenTree::Ident(_), ..]) => {
                    let more =
                        |next: &&[TokenTree]| matches!(next, [a, b, TokenTree::Ident(_)] if word(a) + &word(b) == "::");
                    let len = 1 + 3 * trees[at + 1..].chunks(3).take_while(more).count();
                    let mut path: Segments = words[at..at + len].iter().step_by(3).map(|&name| name.into()).collect();
                    // In `layout::$name` it is the module that is meant, and not the macro of that name.
                    path.extend(words[at + len..].starts_with(&[":", ":", "$"]).then(|| "$".to_owned()));
                    module.mentions.insert(path);
                    len
                }
                (_, [TokenTree::Group(group), ..]) => {
                    self.scan(module, group.stream(), top && words[..at].ends_with(&["!"]));
                    1
                }
                _ => 1,
            };
        }
    }

    /// The file of `mod name;`.
    fn locate(&self, parent: &Path, name: &str, attributes: &[String]) -> PathBuf {
        if let Some(path) = attributes.iter().find_map(|attribute| attribute.strip_prefix("path = ")) {
            return parent.with_file_name(path.trim_matches('"'));
        }
        let owns_folder = parent.ends_with("mod.rs") || parent.ends_with("lib.rs");
        let stem = if owns_folder { parent.with_file_name(name) } else { parent.with_extension("").join(name) };
        let file = stem.with_extension("rs");
        if (self.read)(&file).is_some() { file } else { stem.join("mod.rs") }
    }
}

/// The file of an `include!`: a neighbour, or output of the build script. `None` if a macro's variable names it.
fn included(parent: &Path, arguments: &str) -> Option<PathBuf> {
    match arguments.split('"').collect::<Vec<_>>()[..] {
        _ if arguments.contains('$') => None,
        [_, "OUT_DIR", _, name, _] => Some(format!("{}{name}", env!("OUT_DIR")).into()),
        [_, name, _] => Some(parent.with_file_name(name)),
        _ => panic!("cannot follow `include!{arguments}` in {}", parent.display()),
    }
}

pub fn child(path: &[String], name: &str) -> Segments {
    [path, &[name.to_owned()]].concat()
}

/// A token's text. A group is just its brackets.
fn word(tree: &TokenTree) -> String {
    match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{}".to_owned(),
        TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => "[]".to_owned(),
        TokenTree::Group(_) => "()".to_owned(),
        _ => tree.to_string(),
    }
}

/// Lists each leaf of a tree such as `a::{self, b::*, c as d}`.
fn use_tree(mut path: Segments, trees: &[TokenTree], public: bool, uses: &mut Vec<Use>) {
    for tree in trees {
        match (word(tree).as_str(), tree) {
            (_, TokenTree::Group(group)) => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                let branches = inner.split(|tree| word(tree) == ",").filter(|branch| !branch.is_empty());
                return branches.for_each(|branch| use_tree(path.clone(), branch, public, uses));
            }
            ("*" | "as", _) => break,
            (":" | "$", _) => {}
            ("self", _) if !path.is_empty() => {}
            (name, _) => path.push(name.to_owned()),
        }
    }
    let name = trees.last().map(word).filter(|name| name != "self").or(path.last().cloned()).unwrap();
    uses.push(Use { path, name, public });
}
