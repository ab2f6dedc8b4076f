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
    Pointer(Pointer),
    Mark(char),
    End,
}

/// What CuTe prints before the layout of a tensor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// The size of an element, where the text gives it.
    pub bits: Option<u16>,
    /// The lowest bits of the address, or 0 if there is none.
    pub address: u32,
}

/// Names the token in an error.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(n) => write!(f, "`{n}`"),
            Self::Name(name) => write!(f, "`{name:.40}`"),
            Self::Wildcard => f.write_str("`_`"),
            Self::Pointer(_) => f.write_str("a pointer"),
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

const COORDINATES: &str = "this is a layout of coordinates (`ArithTuple`), whose strides are basis vectors: \
    give one layout for each coordinate";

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
        let token = self.unplaced_token().map_err(|cause| place.error(cause))?;
        if matches!(token, Token::Integer(_) | Token::Name(_) | Token::Mark('>')) {
            // C++ writes `{}` after a type to make a value, as in `_4{}`.
            self.eat("{}");
        }
        Ok((token, place))
    }

    fn unplaced_token(&mut self) -> Result<Token, String> {
        if let Some(n) = self.integer()? {
            return Ok(self.dsl_address(n).unwrap_or(Token::Integer(n)));
        }
        if self.eat("..") {
            return Ok(Token::Wildcard);
        }
        let mut name = self.word();
        while !name.is_empty() && (self.eat("::") || (name == "cute" && self.eat("."))) {
            name = self.word();
        }
        Ok(match name.as_str() {
            "" => self.bump().map_or(Token::End, Token::Mark),
            "_" | "None" => Token::Wildcard,
            "Int" | "C" if self.eat("<") => {
                let n = self.integer()?.filter(|_| self.eat(">"));
                Token::Integer(n.ok_or("expected an integer, as in `Int<4>{}`")?)
            }
            "ArithTuple" => return Err(COORDINATES.into()),
            _ if name.ends_with("ptr") => Token::Pointer(self.pointer()?),
            _ => Token::Name(name),
        })
    }

    fn word(&mut self) -> String {
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    /// The rest of `0x10@gmem` or `0x10@gmem(f32)`, which is how CuTe's Python prints an address.
    fn dsl_address(&mut self, address: i128) -> Option<Token> {
        let mut ahead = self.clone();
        if !ahead.eat("@") || !["gmem", "smem", "rmem", "tmem", "generic"].contains(&ahead.word().as_str()) {
            return None;
        }
        ahead.bracketed();
        *self = ahead;
        Some(Token::Pointer(Pointer { bits: None, address: address as u32 }))
    }

    /// What follows the name of a pointer: `[16b](0x400)` from C++, or `(0x10: f32, gmem)` or
    /// `<f32, gmem>` from Python.
    fn pointer(&mut self) -> Result<Pointer, String> {
        let first = self.bracketed().ok_or("expected a whole pointer, such as `smem_ptr[16b](unset)`")?;
        if first.contains("S<") || first.contains("swizzle") {
            return Err("write this pointer's swizzle before it, as in `Sw<3,4,3> o smem_ptr[16b](unset)`".into());
        }
        let bits = first.strip_suffix('b').and_then(|bits| bits.parse().ok());
        let address = if bits.is_some() { self.bracketed().unwrap_or_default() } else { first };
        let digits = address.strip_prefix("0x").and_then(|rest| rest.split(|c: char| !c.is_ascii_hexdigit()).next());
        Ok(Pointer {
            bits,
            address: digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0) as u32,
        })
    }

    /// The text inside the brackets that start here.
    fn bracketed(&mut self) -> Option<String> {
        self.bump_if(|c| "([<".contains(c))?;
        let (mut text, mut depth) = (String::new(), 0_usize);
        loop {
            match self.bump()? {
                ')' | ']' | '>' if depth == 0 => return Some(text),
                c => {
                    depth = depth + usize::from("([<".contains(c)) - usize::from(")]>".contains(c));
                    text.push(c);
                }
            }
        }
    }

    fn bump(&mut self) -> Option<char> {
        loop {
            let c = self.rest.next()?;
            if c == '\u{1B}' && self.rest.as_str().starts_with(['[', '(']) {
                // A terminal's colour code ends with a letter, and takes up no column.
                self.rest.find(char::is_ascii_alphabetic);
                continue;
            }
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
