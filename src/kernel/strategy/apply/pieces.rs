//! Cutting one side of a matrix into pieces, none of which is too short for a kernel.

/// So many pieces repay one more, which lets the others start on a cache line.
const MANY_PIECES: usize = 4;

/// How a loop of `whole` steps is cut into pieces of `usual` steps, after a `first` one. A remainder shorter
/// than `least` joins the last piece, so no piece is shorter than that.
#[derive(Clone, Copy)]
pub struct Pieces {
    whole: usize,
    first: usize,
    pub usual: usize,
    pub least: usize,
}

impl Pieces {
    /// Each cut is `shift` steps before a multiple of `usual`, if there are many.
    pub fn new(whole: usize, usual: usize, least: usize, shift: Option<usize>) -> Self {
        if whole < usual + least {
            return Self::one(whole);
        }
        let first = usual - shift.filter(|_| whole >= MANY_PIECES * usual).unwrap_or(0) % usual;
        Self { whole, first: if first < least { first + usual } else { first }, usual, least }
    }

    pub fn one(whole: usize) -> Self {
        Self { whole, first: whole, usual: whole, least: whole }
    }

    pub fn is_one(self) -> bool {
        self.first == self.whole
    }

    pub fn longest(self) -> usize {
        self.whole.min(self.usual + self.least - 1)
    }

    /// Each piece's start and length.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let piece_at = move |start: usize, len: usize| match self.whole - start {
            0 => None,
            left => Some((start, if left < len + self.least { left } else { len })),
        };
        core::iter::successors(piece_at(0, self.first), move |(start, len)| piece_at(start + len, self.usual))
    }
}
