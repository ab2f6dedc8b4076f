//! Why there is no picture.

use core::fmt;

pub const MAX_CELLS: usize = 1 << 14;
pub const MAX_SIDE: usize = 1 << 10;

/// Why a layout cannot be drawn. It prints as `cannot draw: <cause>`, or as the refusal of the
/// operation that the picture would show.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureError(pub(super) Reason);

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Reason {
    Refused(crate::Error),
    Empty,
    TooLarge { rows: usize, columns: usize },
    TooManyOwners(usize),
    NotThreadValue { rank: usize },
    OutsideTile { position: isize, size: usize },
    NegativeOffset(isize),
    EmptyElement,
}

impl From<crate::Error> for PictureError {
    fn from(error: crate::Error) -> Self {
        Self(Reason::Refused(error))
    }
}

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(self.0, Reason::Refused(_)) {
            f.write_str("cannot draw: ")?;
        }
        match self.0 {
            Reason::Refused(error) => write!(f, "{error}"),
            Reason::Empty => f.write_str("the layout is empty"),
            Reason::TooLarge { rows, columns } => {
                write!(f, "{rows} by {columns} cells are too many: the most is {MAX_CELLS}, and {MAX_SIDE} to a side")
            }
            Reason::TooManyOwners(count) => write!(f, "{count} values are too many: the most is {MAX_CELLS}"),
            Reason::NotThreadValue { rank } => write!(f, "a (thread, value) layout has 2 modes, but this has {rank}"),
            Reason::OutsideTile { position, size } => write!(f, "position {position} is outside a tile of size {size}"),
            Reason::NegativeOffset(offset) => write!(f, "offset {offset} is negative, and so in no bank"),
            Reason::EmptyElement => f.write_str("an element of 0 bytes is in no bank"),
        }
    }
}

/// Prints the message, so that `unwrap` and `fn main() -> Result` read well.
impl fmt::Debug for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PictureError {}
