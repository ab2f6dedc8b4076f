//! Why a text could not be read.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::fmt;

/// A place in the text. Both numbers count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// A fault of the notation.
    pub fn error(self, cause: impl fmt::Display) -> ParseError {
        ParseError { details: Box::new(Details { place: self, message: format!("cannot parse: {cause}") }) }
    }

    /// A refusal of well-formed text.
    pub fn refusal(self, error: crate::Error) -> ParseError {
        ParseError { details: Box::new(Details { place: self, message: format!("{error}") }) }
    }
}

/// Why a text is no layout, tiler, shape or swizzle, and where.
///
/// ```
/// let error = "(4,8:(1,4)".parse::<strida::DynLayout>().unwrap_err();
/// assert_eq!(error.to_string(), "cannot parse: expected `,` or `)`, found the end of the text (column 11)");
/// assert_eq!((error.line(), error.column()), (1, 11));
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    // Boxed, since a debug build keeps a copy for each `?` in each of the parser's nested calls.
    details: Box<Details>,
}

#[derive(Clone, PartialEq, Eq)]
struct Details {
    place: Place,
    message: String,
}

impl ParseError {
    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.details.place.line
    }

    /// The column of the fault, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.details.place.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.details.place {
            Place { line: 1, column } => write!(f, "{} (column {column})", self.details.message),
            Place { line, column } => write!(f, "{} (line {line}, column {column})", self.details.message),
        }
    }
}

/// Prints the message, so that `unwrap` and `fn main() -> Result` read well.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for ParseError {}
