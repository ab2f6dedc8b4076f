//! What a function gives, and numbers as terms.

use crate::failure::Failure;
use strida::__cli::{Form, Term};
use strida::{DynLayout, DynSwizzled, DynTuple};

pub enum Answer {
    Layout(DynLayout),
    Swizzled(DynSwizzled),
    /// A layout and where it starts, which is printed after it.
    Slice(DynLayout, isize),
    /// The same, printed as just the layout.
    Tile(DynLayout, isize),
    Shape(DynTuple<usize>),
    Form(Form),
}

pub type Computed = Result<Answer, Failure>;

/// `tuple` as a term at the place of `call`.
pub fn term_of<N: Copy + TryInto<i128>>(tuple: &DynTuple<N>, call: &Term) -> Term {
    call.with(match tuple {
        DynTuple::Leaf(n) => integer(*n),
        DynTuple::Tuple(modes) => Form::Tuple(modes.iter().map(|mode| term_of(mode, call)).collect()),
    })
}

/// A `usize` or an `isize` as a term's form.
pub fn integer(n: impl TryInto<i128>) -> Form {
    Form::Integer(n.try_into().ok().expect("a machine word fits 128 bits"))
}
