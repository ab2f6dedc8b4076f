//! Follows each name that a file uses, through re-exports and globs, to the file that defines it.

use crate::modules::{Module, Segments, child};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Import<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
    pub name: String,
    /// Whether it only passes the name on by `pub use`, or names a module and nothing in it.
    pub in_passing: bool,
}

pub fn imports(modules: &[Module]) -> Vec<Import<'_>> {
    let mut by_path: BTreeMap<_, Vec<_>> = BTreeMap::new();
    modules.iter().for_each(|module| by_path.entry(&module.path[..]).or_default().push(module));
    let names = Names { by_path, modules };

    let mut imports = Vec::new();
    for module in modules {
        let uses = module.uses.iter().map(|item| (&item.path, item.public, true));
        for (path, in_passing, is_use) in uses.chain(module.mentions.iter().map(|path| (path, false, false))) {
            for found in names.resolve(module, path, &mut Vec::new()) {
                // To name a module is not yet to use anything in it, and a variable may share its name.
                let (to, in_passing) = match found {
                    Found::Item(owner) => (owner, in_passing),
                    Found::Module(named) if is_use && !module.path.starts_with(&named.path) => (named, true),
                    Found::Module(_) | Found::Foreign => continue,
                };
                imports.push(Import { from: &module.file, to: &to.file, name: path.join("::"), in_passing });
            }
        }
    }
    imports.retain(|import| import.from != import.to);
    imports
}

/// What a path names. There may be several, as modules are chosen by `cfg` and a macro may share a type's name.
#[derive(Clone, Copy)]
enum Found<'a> {
    Module(&'a Module),
    /// Something that this module defines.
    Item(&'a Module),
    /// Something in another crate.
    Foreign,
}

/// The look-ups under way, since globs can form a ring.
type Pending = Vec<(Segments, String)>;

struct Names<'a> {
    modules: &'a [Module],
    by_path: BTreeMap<&'a [String], Vec<&'a Module>>,
}

impl<'a> Names<'a> {
    fn at(&self, path: &[String]) -> Vec<Found<'a>> {
        self.by_path.get(path).into_iter().flatten().map(|&module| Found::Module(module)).collect()
    }

    fn resolve(&self, from: &'a Module, path: &[String], pending: &mut Pending) -> Vec<Found<'a>> {
        let mut found = self.look_up(from, &path[0], true, pending);
        for name in &path[1..] {
            let in_module = |found: &Found| matches!(found, Found::Module(_));
            if !found.iter().any(in_module) {
                break;
            }
            let step = |found| match found {
                Found::Module(module) => {
                    let inside = self.look_up(module, name, from.path.starts_with(&module.path), pending);
                    // A macro can make an item whose name follows no keyword.
                    if inside.is_empty() { vec![Found::Item(module)] } else { inside }
                }
                _ => Vec::new(),
            };
            found = found.into_iter().flat_map(step).collect();
        }
        found
    }

    /// `private` says whether the module's private `use`s are in sight.
    fn look_up(&self, module: &'a Module, name: &str, private: bool, pending: &mut Pending) -> Vec<Found<'a>> {
        match name {
            "crate" => return self.at(&[]),
            "self" => return vec![Found::Module(module)],
            "super" => return self.at(&module.path[..module.path.len() - 1]),
            _ => {}
        }
        let mut found = self.at(&child(&module.path, name));
        found.extend(module.items.contains(name).then_some(Found::Item(module)));
        if module.path.is_empty() {
            found.extend(self.modules.iter().filter(|owner| owner.exported_macros.contains(name)).map(Found::Item));
        }
        let key = (module.path.clone(), name.to_owned());
        if pending.contains(&key) {
            return found;
        }

        pending.push(key);
        let uses = || module.uses.iter().filter(|item| item.public || private);
        for item in uses().filter(|item| item.name == name) {
            let named = self.resolve(module, &item.path, pending);
            found.extend(if named.is_empty() { vec![Found::Foreign] } else { named });
        }
        if found.is_empty() {
            for glob in uses().filter(|item| item.name == "*") {
                for source in self.resolve(module, &glob.path, pending) {
                    if let Found::Module(source) = source {
                        found.extend(self.look_up(source, name, module.path.starts_with(&source.path), pending));
                    }
                }
            }
        }
        pending.pop();
        found
    }
}
