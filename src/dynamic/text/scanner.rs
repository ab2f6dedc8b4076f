//! Cutting text into tokens. Whatever editors, web pages and other languages do to the notation
//! is undone here, and nowhere else.

use super::error::{ParseError, Place};
use alloc::format;
use alloc::string::String;
use core::fmt;
use core::str::Chars;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Integer(i128),
    Name(String),
    Wildcard,
    Mark(char),
    End,
}

/// Names the token in an error.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(n) => write!(f, "`{n}`"),
            Self::Name(name) => write!(f, "`{name:.40}`"),
            Self::Wildcard => f.write_str("`_`"),
            Self::Mark(mark) if mark.is_ascii_graphic() => write!(f, "`{mark}`"),
            Self::Mark(mark) => write!(f, "`{}` (U+{:04X})", mark.escape_debug(), u32::from(*mark)),
            Self::End => f.write_str("the end of the text"),
        }
    }
}

/// The ASCII character that `c` stands for, or `None` if it is invisible.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => {
            return None;
        }
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201C}' | '\u{201D}' => '"',
        '\u{27E8}' | '\u{3008}' => '<',
        '\u{27E9}' | '\u{3009}' => '>',
        '\u{2236}' => ':',
        // The full-width forms of ASCII, which East Asian keyboards type.
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    })
}

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: Chars<'a>,
    place: Place,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{FEFF}').chars(), place: Place::START }
    }

    /// The next token, and where it starts.
    pub fn token(&mut self) -> Result<(Token, Place), ParseError> {
        self.skip_blanks();
        let place = self.place;
        let token = if let Some(n) = self.integer().map_err(|cause| place.error(cause))? {
            Token::Integer(n)
        } else if self.eat("..") {
            Token::Wildcard
        } else {
            let name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
            match name.as_str() {
                "" => self.bump().map_or(Token::End, Token::Mark),
                "_" | "None" => Token::Wildcard,
                "cute" if self.eat("::") || self.eat(".") => return self.unqualified(place),
                _ => Token::Name(name),
            }
        };
        Ok((token, place))
    }

    /// What follows the namespace of `cute::size` or `cute.size`.
    fn unqualified(&mut self, place: Place) -> Result<(Token, Place), ParseError> {
        Ok((Token::Name(self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')), place))
    }

    fn bump(&mut self) -> Option<char> {
        loop {
            let c = self.rest.next()?;
            self.place = match c {
                '\n' => Place { line: self.place.line + 1, column: 1 },
                _ => Place { column: self.place.column + 1, ..self.place },
            };
            if let Some(c) = plain(c) {
                return Some(c);
            }
        }
    }

    fn bump_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let mut ahead = self.clone();
        let c = ahead.bump().filter(|&c| wanted(c))?;
        *self = ahead;
        Some(c)
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> String {
        core::iter::from_fn(|| self.bump_if(wanted)).collect()
    }

    fn eat(&mut self, text: &str) -> bool {
        let mut ahead = self.clone();
        let found = text.chars().all(|c| ahead.bump() == Some(c));
        if found {
            *self = ahead;
        }
        found
    }

    fn skip_blanks(&mut self) {
        self.take_while(char::is_whitespace);
        while self.eat("#") || self.eat("//") {
            self.take_while(|c| c != '\n' && c != '\r');
            self.take_while(char::is_whitespace);
        }
    }

    /// An integer, if one starts here: `4`, `_4`, `_-4`, `-_4`, `1_000`, `1'000`, `0x40`, `_4{}`.
    fn integer(&mut self) -> Result<Option<i128>, String> {
        let mut ahead = self.clone();
        ahead.eat("_");
        let sign = ahead.bump_if(|c| c == '-' || c == '+');
        if sign.is_some() {
            ahead.take_while(char::is_whitespace);
            ahead.eat("_");
        }
        if ahead.clone().bump_if(|c| c.is_ascii_digit()).is_none() {
            return Ok(None);
        }
        *self = ahead;
        let magnitude = self.magnitude()?;
        self.eat("{}");
        Ok(Some(if sign == Some('-') { -magnitude } else { magnitude }))
    }

    fn magnitude(&mut self) -> Result<i128, String> {
        let radix = if self.eat("0x") || self.eat("0X") { 16 } else { 10 };
        let mut digits = String::new();
        loop {
            let mut ahead = self.clone();
            // The last two are the thin spaces that typesetting puts between groups of digits.
            let separated = ahead.bump_if(|c| matches!(c, '_' | '\'' | '\u{2009}' | '\u{202F}')).is_some();
            match ahead.bump_if(|c| c.is_digit(radix)) {
                Some(digit) if !(separated && digits.is_empty()) => digits.push(digit),
                _ => break,
            }
            *self = ahead;
        }
        let mut ahead = self.clone();
        if ahead.eat(".") && ahead.bump_if(|c| c.is_ascii_digit()).is_some() {
            return Err("expected a whole number: to group digits, write `1_024`".into());
        }
        if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
            return Err(format!(
                "`{digits:.20}` starts with 0: a comma separates modes, so to group digits write `1_024`"
            ));
        }
        let suffix = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_').to_ascii_lowercase();
        let integer_types = ["", "usize", "isize", "u32", "i32", "u64", "i64", "u", "l", "ul", "ll", "ull"];
        if digits.is_empty() || !integer_types.contains(&suffix.trim_start_matches('_')) {
            return Err(format!("expected an integer, but its digits run into `{suffix:.20}`"));
        }
        u64::from_str_radix(&digits, radix).map(i128::from).map_err(|_| "the integer does not fit 64 bits".into())
    }
}
