//! Why a command, or one line of it, has no answer.

use std::{fmt, io};
use strida::__cli::MAX_PARTS;
use strida::ParseError;
use strida::picture::PictureError;

pub enum Failure {
    /// The algebra refused.
    Refused(strida::Error),
    /// Standard output could not be written.
    Output(io::Error),
    /// Anything else, in words that start with `cannot`.
    Other(String),
}

/// The refusal of a result that is seen to be too large before it is computed.
pub fn too_many_parts() -> Failure {
    Failure::Other(format!("cannot evaluate: the result has more than {MAX_PARTS} integers and tuples"))
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => write!(f, "{error}"),
            Self::Output(error) => write!(f, "cannot write to standard output: {error}"),
            Self::Other(message) => f.write_str(message),
        }
    }
}

impl From<strida::Error> for Failure {
    fn from(error: strida::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Self {
        Self::Other(error.to_string())
    }
}
