//! Nesting tokens into terms.
//!
//! ```text
//! term = [name "="] link {"o" link}
//! link = atom [":" atom]
//! atom = integer | "_" | pointer | list | name [list]
//! list = "(" terms ")" | "[" terms "]" | "<" terms ">"
//! ```

use super::error::{ParseError, Place};
use super::scanner::{Pointer, Scanner, Token};
use super::{MAX_DEPTH, MAX_LENGTH};
use crate::dynamic::tuple::write_list;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// A piece of text in the notation, whose meaning is still open.
#[derive(Clone)]
pub struct Term {
    /// What it consists of.
    pub form: Form,
    pub(super) place: Place,
}

/// The kinds of [`Term`].
#[derive(Clone)]
pub enum Form {
    /// `4` or `_4`.
    Integer(i128),
    /// `_`.
    Wildcard,
    /// `(a,b)` or `[a,b]`.
    Tuple(Vec<Term>),
    /// `<a,b>`.
    Tiler(Vec<Term>),
    /// `shape:stride`.
    Layout(Box<[Term; 2]>),
    /// `name(a,b)`. Arguments in angle brackets come first: `upcast<4>(a)` has `<4>` and `a`.
    Call(String, Vec<Term>),
    /// A name with no arguments, such as an atom's.
    Name(String),
    /// `gmem_ptr[32b](0x400)`.
    Pointer(Pointer),
    /// `a o b o c`: a layout, after a pointer or a swizzle.
    Chain(Vec<Term>),
}

impl Term {
    /// Another term at the same place, such as this one's value.
    #[cfg(feature = "cli")]
    pub fn with(&self, form: Form) -> Self {
        Self { form, place: self.place }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Integer(n) => write!(f, "{n}"),
            Form::Wildcard => f.write_str("_"),
            Form::Tuple(terms) => write_list(f, ["(", ")"], terms),
            Form::Tiler(terms) => write_list(f, ["<", ">"], terms),
            Form::Layout(halves) => write!(f, "{}:{}", halves[0], halves[1]),
            Form::Name(name) => f.write_str(name),
            Form::Pointer(_) => f.write_str("ptr"),
            Form::Chain(terms) => terms
                .iter()
                .enumerate()
                .try_for_each(|(k, term)| write!(f, "{}{term}", if k == 0 { "" } else { " o " })),
            Form::Call(name, terms) if name == "Sw" && terms.len() == 1 => write!(f, "Sw{}", terms[0]),
            Form::Call(name, terms) => {
                write!(f, "{name}(")?;
                terms
                    .iter()
                    .enumerate()
                    .try_for_each(|(k, term)| write!(f, "{}{term}", if k == 0 { "" } else { ", " }))?;
                f.write_str(")")
            }
        }
    }
}

/// The one term of `text`, or `None` if it has only blanks and comments.
pub fn read_expression(text: &str) -> Result<Option<Term>, ParseError> {
    if text.len() > MAX_LENGTH {
        return Err(Place::START.error(format_args!("the text is longer than {MAX_LENGTH} bytes")));
    }
    let mut scanner = Scanner::new(text);
    check_nesting(scanner.clone())?;
    let (token, place) = scanner.token()?;
    let mut parser = Parser { scanner, token, place, depth: 0 };
    if parser.token == Token::End { Ok(None) } else { parser.whole().map(Some) }
}

/// Refuses deep brackets before the parser recurses into them, so that it takes no stack to do so.
/// Every other fault is left to the parser.
fn check_nesting(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    let mut depth = 0;
    while let Ok((token, place)) = scanner.token() {
        match token {
            Token::Mark('(' | '[' | '<') if depth == MAX_DEPTH => {
                return Err(place.error(format_args!("brackets nest more than {MAX_DEPTH} deep")));
            }
            Token::Mark('(' | '[' | '<') => depth += 1,
            Token::Mark(')' | ']' | '>') => depth = depth.saturating_sub(1),
            Token::End => break,
            _ => {}
        }
    }
    Ok(())
}

/// The one term of `text`.
pub fn read_term(text: &str) -> Result<Term, ParseError> {
    read_expression(text)?.ok_or_else(|| Place::START.error("expected an integer or `(`, but the text is blank"))
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    /// The next token, and its place.
    token: Token,
    place: Place,
    /// How many brackets are open.
    depth: usize,
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<(), ParseError> {
        (self.token, self.place) = self.scanner.token()?;
        Ok(())
    }

    fn eat(&mut self, mark: char) -> Result<bool, ParseError> {
        if self.token == Token::Mark(mark) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected(&self, what: impl fmt::Display) -> ParseError {
        let hint = match self.token {
            Token::Mark('?') => ": put its value in the place of a run-time leaf",
            Token::Mark('@') => {
                ": a layout of coordinates is not read, since a stride is an integer, not a basis vector"
            }
            Token::Mark(',') if self.depth == 0 => ": modes go in parentheses, and digits are grouped as `1_024`",
            Token::Integer(_) => ": a comma separates modes, and digits are grouped as `1_024`",
            _ => "",
        };
        self.place.error(format_args!("expected {what}, found {}{hint}", self.token))
    }

    /// A term, with the quotes and the last punctuation mark that were copied along with it.
    fn whole(&mut self) -> Result<Term, ParseError> {
        let quote = ['"', '\'', '`'].into_iter().find(|&quote| self.token == Token::Mark(quote));
        if quote.is_some() {
            self.advance()?;
        }
        let mut terms = Vec::new();
        self.term(&mut terms)?;
        if matches!(terms[0].form, Form::Chain(_)) {
            // CuTe's `print_tensor` ends its first line with a colon.
            self.eat(':')?;
        }
        if let Some(quote) = quote
            && !self.eat(quote)?
        {
            return Err(self.expected("a closing quote"));
        }
        if matches!(self.token, Token::Mark(',' | ';' | '.'))
            && matches!(self.scanner.clone().token(), Ok((Token::End, _)))
        {
            self.advance()?;
        }
        if self.token == Token::End { Ok(terms.remove(0)) } else { Err(self.expected("the end of the text")) }
    }

    fn is_next_name(&self, wanted: &str) -> bool {
        matches!(&self.token, Token::Name(name) if name == wanted)
    }

    fn is_bracket_after_next(&self) -> bool {
        matches!(self.scanner.clone().token(), Ok((Token::Mark('(' | '<'), _)))
    }

    /// Passes over `shape=` or `stride=`, which must name the argument at `position`.
    fn keyword(&mut self, position: usize) -> Result<(), ParseError> {
        if !matches!(self.token, Token::Name(_)) || !matches!(self.scanner.clone().token(), Ok((Token::Mark('='), _))) {
            return Ok(());
        }
        let keywords: [&[&str]; 3] =
            [&["shape"], &["stride", "order", "tiler", "cotarget", "target_profile", "mode"], &["coord", "order"]];
        if !keywords.get(position).is_some_and(|known| known.iter().any(|keyword| self.is_next_name(keyword))) {
            return Err(self.place.error(format_args!("{} does not name the argument in this place", self.token)));
        }
        self.advance().and_then(|()| self.advance())
    }

    /// Whether another link follows. CuTe prints no `o` between a swizzle and its own pointer.
    fn continues(&mut self) -> Result<bool, ParseError> {
        if self.is_next_name("o") { self.advance().map(|()| true) } else { Ok(matches!(self.token, Token::Pointer(_))) }
    }

    // These four call each other. Each adds what it reads to `out`, and leaves the building of terms
    // to functions that return at once, so that the deepest text needs little stack.

    fn term(&mut self, out: &mut Vec<Term>) -> Result<(), ParseError> {
        let first = out.len();
        self.keyword(first)?;
        let mut joint = self.place;
        while out.len() == first || self.continues()? {
            self.atom(out)?;
            if self.eat(':')? {
                self.atom(out)?;
                pair_last_two(out);
            }
            joint = if out.len() == first + 1 { self.place } else { joint };
        }
        chain_from(first, joint, out);
        Ok(())
    }

    fn atom(&mut self, out: &mut Vec<Term>) -> Result<(), ParseError> {
        let (first, place, mut inside) = (self.token.clone(), self.place, Vec::new());
        let is_called = matches!(first, Token::Name(_)) && self.is_bracket_after_next();
        match first {
            Token::Name(_) if is_called => self.arguments(&mut inside),
            Token::Integer(_) | Token::Wildcard | Token::Pointer(_) | Token::Name(_) => self.advance(),
            Token::Mark('(') => self.list(')', &mut inside),
            Token::Mark('[') => self.list(']', &mut inside),
            Token::Mark('<') => self.list('>', &mut inside),
            Token::Mark(_) | Token::End => Err(self.expected("an integer or `(`")),
        }?;
        push_atom(first, place, is_called, inside, out);
        Ok(())
    }

    /// The arguments after the name that is the next token.
    fn arguments(&mut self, out: &mut Vec<Term>) -> Result<(), ParseError> {
        self.advance()?;
        if self.token == Token::Mark('<') {
            self.atom(out)?;
        }
        if self.token == Token::Mark('(') { self.list(')', out) } else { Ok(()) }
    }

    /// The terms after the opening bracket that is the next token.
    fn list(&mut self, close: char, out: &mut Vec<Term>) -> Result<(), ParseError> {
        self.depth += 1;
        self.advance()?;
        while self.token != Token::Mark(close) {
            self.term(out)?;
            if self.token != Token::Mark(close) && !self.eat(',')? {
                return Err(self.expected(format_args!("`,` or `{close}`")));
            }
        }
        self.depth -= 1;
        self.advance()
    }
}

/// Adds the atom that starts with the token `first`, and has the terms `inside` its brackets.
fn push_atom(first: Token, place: Place, is_called: bool, mut inside: Vec<Term>, out: &mut Vec<Term>) {
    let form = match first {
        Token::Integer(n) => Form::Integer(n),
        Token::Wildcard => Form::Wildcard,
        Token::Pointer(pointer) => Form::Pointer(pointer),
        Token::Name(name) if !is_called => Form::Name(name),
        Token::Name(name) if name.eq_ignore_ascii_case("tensor") && inside.len() == 1 => unwrapped(inside.remove(0)),
        Token::Name(name) => Form::Call(name, inside),
        Token::Mark('<') => Form::Tiler(inside),
        Token::Mark(_) | Token::End => Form::Tuple(inside),
    };
    out.push(Term { form, place });
}

/// What CuTe's Python prints inside `tensor<…>` or `tensor(…)`.
fn unwrapped(term: Term) -> Form {
    match term.form {
        Form::Tiler(mut terms) if terms.len() == 1 => terms.remove(0).form,
        form => form,
    }
}

/// Makes one term of those from `first` on, at the `place` where the first is joined to the next.
fn chain_from(first: usize, place: Place, terms: &mut Vec<Term>) {
    if terms.len() > first + 1 {
        let links = terms.split_off(first);
        terms.push(Term { place, form: Form::Chain(links) });
    }
}

/// Makes one layout of the shape and the stride that were read last.
fn pair_last_two(terms: &mut Vec<Term>) {
    if let (Some(stride), Some(shape)) = (terms.pop(), terms.pop()) {
        terms.push(Term { place: shape.place, form: Form::Layout(Box::new([shape, stride])) });
    }
}
