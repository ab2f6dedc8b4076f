//! Any text in LaTeX, with only the Computer Modern fonts that every installation has.

use alloc::collections::BTreeSet;
use core::fmt::{self, Write};

/// Text for the typewriter font, which has every ASCII character at its own code. Any other
/// character needs [`declare_characters`].
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            // The backquote is no command, but would join `!` or `?` in a ligature.
            '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '`' => write!(f, "{{\\char{}}}", u32::from(c)),
            _ => f.write_char(c),
        })
    }
}

/// An accent's command, the letters that have it, and the same letters without it.
const ACCENTS: [(&str, &str, &str); 7] = [
    ("'", "áćéíńóśúýźÁĆÉÍŃÓŚÚÝŹ", "aceinosuyzACEINOSUYZ"),
    ("`", "àèìòùÀÈÌÒÙ", "aeiouAEIOU"),
    ("^", "âêîôûÂÊÎÔÛ", "aeiouAEIOU"),
    ("\"", "äëïöüÿÄËÏÖÜ", "aeiouyAEIOU"),
    ("~", "ãñõÃÑÕ", "anoANO"),
    ("v", "čěňřšžČĚŇŘŠŽ", "cenrszCENRSZ"),
    ("c", "çşÇŞ", "csCS"),
];

#[rustfmt::skip]
const SYMBOLS: [(char, &str); 26] = [
    ('ß', r"\ss"), ('æ', r"\ae"), ('Æ', r"\AE"), ('ø', r"\o"), ('Ø', r"\O"), ('å', r"\aa"), ('Å', r"\AA"),
    ('→', r"$\rightarrow$"), ('←', r"$\leftarrow$"), ('↦', r"$\mapsto$"), ('×', r"$\times$"), ('·', r"$\cdot$"),
    ('∘', r"$\circ$"), ('≤', r"$\leq$"), ('≥', r"$\geq$"), ('²', "$^2$"), ('³', "$^3$"), ('ᵀ', "$^T$"),
    ('−', "-"), ('–', "-"), ('—', "--"), ('…', "..."), ('’', "'"), ('“', "\""), ('”', "\""), ('\u{A0}', " "),
];

/// Tells pdfLaTeX, which stops at a character that it does not know, how to print those of `text`.
/// One with no other spelling shows its code point. The Unicode engines need none of this.
pub fn declare_characters(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for c in text.chars().filter(|c| !c.is_ascii()).collect::<BTreeSet<_>>() {
        write!(f, "\\ifdefined\\DeclareUnicodeCharacter\\DeclareUnicodeCharacter{{{:04X}}}{{", u32::from(c))?;
        let accented = ACCENTS.iter().find_map(|(accent, with, without)| {
            with.chars().zip(without.chars()).find(|pair| pair.0 == c).map(|(_, letter)| (accent, letter))
        });
        match (accented, SYMBOLS.iter().find(|symbol| symbol.0 == c)) {
            (Some((accent, letter)), _) => write!(f, "\\{accent}{{{letter}}}")?,
            (_, Some((_, spelling))) => f.write_str(spelling)?,
            _ => write!(f, "[U+{:04X}]", u32::from(c))?,
        }
        f.write_str("}\\fi\n")?;
    }
    Ok(())
}
