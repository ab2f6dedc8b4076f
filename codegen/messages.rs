//! Compile errors with numbers in decimal.
//!
//! `#[diagnostic::on_unimplemented]` takes a literal string, and the only things that it prints
//! as plain numbers are const parameters. Stable Rust cannot turn a type into a constant, so a
//! number arrives as a leading group below 1,000 and then single digits (see `meta::decimal`).
//! Each verb, cause and pair of lengths therefore gets a trait that nothing implements.

use crate::methods;

struct Cause {
    name: &'static str,
    text: &'static str,
    verbs: &'static [&'static str],
    fix: &'static str,
}

macro_rules! catalog {
    (
        verbs { $($verb:ident $words:literal,)* }
        causes { $($cause:ident $text:literal [$($user:ident),*] $fix:literal,)* }
        bounds { $($bound:ident: $bound_verb:ident $($reason:literal)?,)* }
    ) => {
        const VERBS: &[(&str, &str)] = &[$((stringify!($verb), $words),)*];
        const CAUSES: &[Cause] = &[$(Cause {
            name: stringify!($cause),
            text: $text,
            verbs: &[$(stringify!($user)),*],
            fix: $fix,
        },)*];
        const BOUNDS: &[(&str, &str, &[&str])] = &[$((stringify!($bound), stringify!($bound_verb), &[$($reason)?]),)*];
    };
}

include!("../src/error/catalog.rs");

/// Groups of three digits after the leading one: six reach past `u64::MAX`.
const MOST_GROUPS: usize = 6;

/// The same, in a message with two large numbers. Each pair of lengths adds to the time that the
/// crate takes to build, so past 15 digits the message has letters in their place.
const MOST_GROUPS_IN_A_PAIR: usize = 4;

impl Cause {
    fn has(&self, letter: char) -> bool {
        self.text.contains(&format!("{{{letter}}}"))
    }

    fn has_pair(&self) -> bool {
        self.has('A') && self.has('B')
    }
}

/// How one of a cause's two numbers is passed and printed.
struct Number {
    /// The const parameters, most significant first.
    digits: Vec<String>,
    /// The type that `meta::decimal` gives a number of this length.
    pattern: String,
}

impl Number {
    /// Every length at which the placeholder `letter` of a cause is printed.
    fn lengths(cause: &Cause, letter: char) -> Vec<Self> {
        let most = match (cause.has(letter), cause.has_pair()) {
            (false, _) => 0,
            (true, false) => MOST_GROUPS,
            (true, true) => MOST_GROUPS_IN_A_PAIR,
        };
        (0..=most).map(|groups| Self::new(letter, groups, &format!("Lead<{letter}0>"))).collect()
    }

    /// Any number too long for a pair. The type parameter `High` takes its upper groups.
    fn too_long(letter: char) -> Self {
        let mut number = Self::new(letter, MOST_GROUPS_IN_A_PAIR + 1, "High");
        number.digits.remove(0);
        number
    }

    fn new(letter: char, groups: usize, lead: &str) -> Self {
        let digits: Vec<String> = (0..=3 * groups).map(|k| format!("{letter}{k}")).collect();
        let pattern = digits[1..]
            .chunks(3)
            .fold(lead.to_owned(), |high, group| format!("Thousands<{high}, {}>", group.join(", ")));
        Self { digits, pattern }
    }

    fn parameters(&self) -> String {
        self.digits.iter().map(|digit| format!("const {digit}: u16,")).collect()
    }

    fn fill(&self, text: &str, letter: char) -> String {
        let printed: String = self.digits.iter().map(|digit| format!("{{{digit}}}")).collect();
        text.replace(&format!("{{{letter}}}"), &printed)
            .replace(&format!("{{{}}}", letter.to_ascii_lowercase()), &printed)
    }
}

fn words(verb: &str) -> &'static str {
    let entry = VERBS.iter().find(|(name, _)| *name == verb);
    entry.unwrap_or_else(|| panic!("the catalog has no verb `{verb}`")).1
}

/// The marker types, the leading groups, and a message for each way to refuse.
pub fn source() -> String {
    let marker = |name: &str| format!("pub struct {name};\n");
    let verbs: String = VERBS.iter().map(|(name, _)| marker(name)).collect();
    let causes: String = CAUSES.iter().map(|cause| marker(cause.name)).collect();
    let mut out = format!("pub mod verb {{ {verbs} }} pub mod cause {{ {causes} }}\n");
    for n in 0..1000 {
        let (a, b, c) = (n / 100, n / 10 % 10, n % 10);
        out += &format!("impl Hundreds<D<{b}>, D<{c}>> for D<{a}> {{ type Whole = Lead<{n}>; }}\n");
    }
    for cause in CAUSES {
        for verb in cause.verbs {
            for a in Number::lengths(cause, 'A') {
                for b in Number::lengths(cause, 'B') {
                    out += &message(verb, cause, &a, &b);
                }
            }
            if cause.has_pair() {
                out += &message_without_numbers(verb, cause);
            }
        }
    }
    out
}

fn message(verb: &str, cause: &Cause, a: &Number, b: &Number) -> String {
    let Cause { name, text, fix, .. } = cause;
    let text = b.fill(&a.fill(text, 'A'), 'B');
    let words = words(verb);
    let note = if fix.is_empty() { String::new() } else { format!(", note = {fix:?}") };
    let digits = [a.digits.as_slice(), &b.digits].concat();
    let parameters = a.parameters() + &b.parameters();
    let unmet = format!("{verb}{name}{}x{}", a.digits.len(), b.digits.len());
    format!(
        "#[diagnostic::on_unimplemented(message = \"cannot {words}: {text}\", label = \"refused\"{note})]
        pub trait {unmet}<{parameters}> {{}}
        impl<{parameters}> Explain<verb::{verb}, {}, {}> for cause::{name} where Lead<A0>: {unmet}<{}> {{}}\n",
        a.pattern,
        b.pattern,
        digits.join(", "),
    )
}

/// The message for a pair in which either number is too long.
fn message_without_numbers(verb: &str, cause: &Cause) -> String {
    let Cause { name, text, .. } = cause;
    let (words, text, unmet) = (words(verb), text.replace(['{', '}'], ""), format!("{verb}{name}TooLong"));
    let explain = |parameters: String, a: &str, b: &str| {
        format!("impl<High, {parameters}> Explain<verb::{verb}, {a}, {b}> for cause::{name} where High: {unmet} {{}}\n")
    };
    let (long_a, long_b) = (Number::too_long('A'), Number::too_long('B'));
    let mut out = format!(
        "#[diagnostic::on_unimplemented(
            message = \"cannot {words}: {text}\",
            label = \"refused, over a number too long to print here\",
            note = \"to see A and B, make one leaf run-time and print the error of the `try_` twin\"
        )]
        pub trait {unmet} {{}}\n"
    );
    out += &explain(format!("B, {}", long_a.parameters()), &long_a.pattern, "B");
    for a in Number::lengths(cause, 'A') {
        out += &explain(a.parameters() + &long_b.parameters(), &a.pattern, &long_b.pattern);
    }
    out
}

/// The bounds that `HasRank` can meet for a view, so that their message suggests it too.
const MET_BY_RANK: &[&str] = &["HasAxis", "Select", "Slice"];

/// The bounds that are not at the crate's root.
const IN_LAYOUTS: &[&str] = &["Along", "BroadcastTo"];

/// The message for a bound whose status cannot be computed, because the layout is generic or an
/// argument is of the wrong kind.
pub fn missing_bound(name: &str) -> String {
    let or_rank = if MET_BY_RANK.contains(&name) { " or, for a view, `strida::layouts::HasRank`" } else { "" };
    let path = if IN_LAYOUTS.contains(&name) { "strida::layouts" } else { "strida" };
    let note =
        format!("in generic code, add a `where` clause with `{path}::{name}`{or_rank}, so that each caller is checked");
    missing_bound_with_note(name, &note)
}

fn missing_bound_with_note(name: &str, note: &str) -> String {
    let entry = BOUNDS.iter().find(|(bound, ..)| *bound == name);
    let (_, verb, reason) = entry.unwrap_or_else(|| panic!("the catalog has no bound `{name}`"));
    let reason = reason.first().map(|reason| reason.to_string()).or_else(|| methods::wrong_argument(name));
    let (words, other_reason) = (words(verb), reason.map(|reason| reason + ", or ").unwrap_or_default());
    format!(
        "#[diagnostic::on_unimplemented(
            message = \"cannot {words}: {other_reason}generic code needs the bound `{name}`\",
            label = \"not known to hold\",
            note = {note:?}
        )]"
    )
}

/// For each public bound, the trait that only a status of `Fine` meets.
pub fn bounds() -> String {
    let bound = |&(name, verb, _): &(&str, &str, _)| {
        let message = missing_bound(name);
        format!(
            "{message}
            pub trait {name} {{}}
            #[diagnostic::do_not_recommend]
            impl {name} for Fine {{}}
            refusal!({name}, verb::{verb});\n"
        )
    };
    BOUNDS.iter().map(bound).collect()
}

/// For each public bound that an argument of the wrong kind may leave unmet, the trait that screens it.
pub fn screens() -> String {
    let screened = BOUNDS.iter().filter(|(name, _, reason)| !reason.is_empty() || methods::is_operation(name));
    let screen = |(name, ..): &(&str, _, _)| {
        format!("screen! {{ {} pub trait {name}<Kind> for X where Kind: OfKind<X> }}\n", missing_bound(name))
    };
    screened.map(screen).collect()
}

/// The bounds between layouts, each with how it is written.
const BETWEEN_LAYOUTS: &[(&str, &str)] = &[
    ("CopyFrom", "Destination: strida::CopyFrom<Source>"),
    ("ZipWith", "Destination: strida::ZipWith<Source>"),
    ("ReduceFrom", "Destination: strida::ops::ReduceFrom<Source>"),
    ("Gemm", "C: strida::Gemm<A, B>"),
];

/// For each of those, the trait of `meta::tersely`.
pub fn terse_bounds() -> String {
    let bound = |&(name, clause): &(&str, &str)| {
        let note = format!("add `where {clause}` for the layouts: that of a tile is `TileOf<L, X>`");
        let message = missing_bound_with_note(name, &note);
        format!(
            "{message}
            pub trait {name}<P>: Computed {{}}
            #[diagnostic::do_not_recommend]
            impl<P> {name}<P> for Fine {{}}
            #[diagnostic::do_not_recommend]
            impl<C, A, B, P> {name}<P> for Refused<C, A, B> where Self: holds::{name} {{}}\n"
        )
    };
    BETWEEN_LAYOUTS.iter().map(bound).collect()
}
