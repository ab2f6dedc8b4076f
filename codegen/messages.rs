//! Compile errors with numbers in decimal.
//!
//! `#[diagnostic::on_unimplemented]` takes a literal string, and the only things that it prints
//! as plain numbers are const parameters. Stable Rust cannot turn a type into a constant, so a
//! number arrives as a leading group below 1,000 and then single digits (see `meta::decimal`).
//! Each verb, cause and pair of lengths therefore gets a trait that nothing implements.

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
        bounds { $($bound:ident: $bound_verb:ident,)* }
    ) => {
        const VERBS: &[(&str, &str)] = &[$((stringify!($verb), $words),)*];
        const CAUSES: &[Cause] = &[$(Cause {
            name: stringify!($cause),
            text: $text,
            verbs: &[$(stringify!($user)),*],
            fix: $fix,
        },)*];
        const BOUNDS: &[(&str, &str)] = &[$((stringify!($bound), stringify!($bound_verb)),)*];
    };
}

include!("../src/error/catalog.rs");

/// Groups of three digits after the leading one: six reach past `u64::MAX`.
const MOST_GROUPS: usize = 6;

/// Whether to print two numbers with this many groups. Each pair of lengths adds to the time
/// that the crate takes to build, so the rare ones get a message without numbers.
fn printable(a: usize, b: usize, cause: &Cause) -> bool {
    let both = cause.text.contains("{A}") && cause.text.contains("{B}");
    !both || a.max(b) <= 2 || (a.max(b) <= 4 && a.min(b) <= 1) || (a == 4 && b == 4)
}

/// How one of a cause's two numbers is passed and printed.
struct Number {
    /// The const parameters, most significant first.
    digits: Vec<String>,
    /// The type that `meta::decimal` gives a number of this length.
    pattern: String,
}

impl Number {
    /// Every length that the placeholder `letter` can have in `text`.
    fn lengths(text: &str, letter: char) -> Vec<Self> {
        let has = |letter: char| text.contains(&format!("{{{letter}}}"));
        let most = if has(letter) { MOST_GROUPS } else { 0 };
        (0..=most).map(|groups| Self::new(letter, groups)).collect()
    }

    fn new(letter: char, groups: usize) -> Self {
        let digits: Vec<String> = (0..=3 * groups).map(|k| format!("{letter}{k}")).collect();
        let pattern = digits[1..]
            .chunks(3)
            .fold(format!("Lead<{letter}0>"), |high, group| format!("Thousands<{high}, {}>", group.join(", ")));
        Self { digits, pattern }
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
            for a in Number::lengths(cause.text, 'A') {
                for b in Number::lengths(cause.text, 'B') {
                    if printable(a.digits.len() / 3, b.digits.len() / 3, cause) {
                        out += &message(verb, cause, &a, &b);
                    }
                }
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
    let parameters: String = digits.iter().map(|digit| format!("const {digit}: u16,")).collect();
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

/// The message for a bound whose status cannot be computed, because the layout is generic or for
/// the `other_reason`.
pub fn missing_bound(name: &str, other_reason: &str) -> String {
    let entry = BOUNDS.iter().find(|(bound, _)| *bound == name);
    let words = words(entry.unwrap_or_else(|| panic!("the catalog has no bound `{name}`")).1);
    format!(
        "#[diagnostic::on_unimplemented(
            message = \"cannot {words}: {other_reason}generic code needs the bound `{name}`\",
            label = \"not known to hold\",
            note = \"in generic code, add a `where` clause with `strida::{name}`, so that each caller is checked\"
        )]"
    )
}

/// For each public bound, the trait that only a status of `Fine` meets.
pub fn bounds() -> String {
    let bound = |&(name, verb): &(&str, &str)| {
        let message = missing_bound(name, "");
        format!(
            "{message}
            pub trait {name} {{}}
            #[diagnostic::do_not_recommend]
            impl {name} for Fine {{}}
            #[diagnostic::do_not_recommend]
            impl<C: Report, A: Nat<Digits: Spell>, B: Nat<Digits: Spell>> {name} for Refused<C, A, B>
            where for<'a> Refusal<'a, C, verb::{verb}, A, B>: Sized {{}}\n"
        )
    };
    BOUNDS.iter().map(bound).collect()
}
