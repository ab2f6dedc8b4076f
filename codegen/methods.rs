//! The signatures of the methods that `operation!` puts on `Layout`.
//!
//! An unmet bound is quoted in the error. One that a macro wrote is quoted along with the macro's
//! whole invocation, ten lines more, so each signature gets a line of its own in a plain file.

use crate::messages::missing_bound;

/// Each operation's trait, and the name and the kind of its argument if it has one.
const OPERATIONS: &[(&str, Option<(&str, &str)>)] = &[
    ("Append", Some(("mode", "a layout"))),
    ("Prepend", Some(("mode", "a layout"))),
    ("Concat", Some(("other", "a layout"))),
    ("Select", Some(("modes", "mode numbers from `shape!`"))),
    ("Take", Some(("range", "a range such as `shape!(1, 3)`"))),
    ("Group", Some(("range", "a range such as `shape!(1, 3)`"))),
    ("CoalesceBy", Some(("profile", "a tiler"))),
    ("Compose", Some(("tiler", "a tiler"))),
    ("Complement", None),
    ("ComplementIn", Some(("target", "a shape"))),
    ("LogicalDivide", Some(("tiler", "a tiler"))),
    ("ZippedDivide", Some(("tiler", "a tiler"))),
    ("TiledDivide", Some(("tiler", "a tiler"))),
    ("FlatDivide", Some(("tiler", "a tiler"))),
    ("LogicalProduct", Some(("tiler", "a tiler"))),
    ("ZippedProduct", Some(("tiler", "a tiler"))),
    ("TiledProduct", Some(("tiler", "a tiler"))),
    ("FlatProduct", Some(("tiler", "a tiler"))),
    ("BlockedProduct", Some(("grid", "a layout"))),
    ("RakedProduct", Some(("grid", "a layout"))),
    ("TileToShape", Some(("target", "a shape"))),
    ("LeftInverse", None),
    ("Upcast", Some(("n", "an extent"))),
    ("Downcast", Some(("n", "an extent"))),
];

/// The name and the source of each operation's file.
pub fn files() -> impl Iterator<Item = (String, String)> {
    OPERATIONS.iter().map(|&(name, argument)| {
        let method = snake_case(name);
        (format!("{method}.rs"), source(name, &method, argument.map(|(name, _)| name)))
    })
}

pub fn is_operation(bound: &str) -> bool {
    OPERATIONS.iter().any(|(name, _)| *name == bound)
}

/// What an operation's argument should be, as a reason for its bound to be unmet.
pub fn wrong_argument(operation: &str) -> Option<String> {
    let (_, kind) = OPERATIONS.iter().find(|(name, _)| *name == operation)?.1?;
    Some(format!("the argument is not {kind}"))
}

/// A macro that puts its message on an operation's trait: `operation!` cannot build a literal.
pub fn message_macro() -> String {
    let arm = |&(name, _): &(&str, _)| format!("({name}, $item:item) => {{ {} $item }};\n", missing_bound(name));
    format!("macro_rules! with_missing_bound {{ {} }}", OPERATIONS.iter().map(arm).collect::<String>())
}

fn snake_case(name: &str) -> String {
    let word_start = |(k, letter): (usize, char)| if k > 0 && letter.is_uppercase() { "_" } else { "" };
    name.char_indices().map(|at| format!("{}{}", word_start(at), at.1.to_ascii_lowercase())).collect()
}

/// `operation!` defines a macro of the trait's name, which adds the documentation to an item.
fn source(name: &str, method: &str, argument: Option<&str>) -> String {
    let (generic, parameter, value) = match argument {
        Some(argument) => ("X, ", format!(", {argument}: X"), format!(", {argument}")),
        None => Default::default(),
    };
    let signature = format!("<{generic}O: IsLayout>(self{parameter})");
    let bound = format!("where Self: {name}<{generic}Output = O>");
    format!(
        "impl<S: Shape, D: Stride> Layout<S, D> {{
{name}! {{
#[inline]
#[track_caller]
pub fn {method}{signature} -> crate::layout::Spelled<O> {bound} {{
    crate::layout::spelled({name}::{method}(self{value}))
}}
}}

/// [`{method}`](Self::{method}), with an error in place of a panic.
#[inline]
pub fn try_{method}{signature} -> Result<crate::layout::Spelled<O>, crate::Error> {bound} {{
    {name}::try_{method}(self{value}).map(crate::layout::spelled)
}}
}}
"
    )
}
