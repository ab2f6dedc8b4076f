//! Reading a pattern, and checking its names. It is all `const`, so that the macro and `DynLayout`
//! refuse the same patterns in the same words.
#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a `DynLayout` reads all of a pattern"))]

use crate::check::{Message, Word};
use crate::error::Cause;

/// The most names on a side, and the most modes.
pub const MOST: usize = 32;

/// Stands for the modes that have no name. Otherwise it is checked like a name.
pub const DOTS: &str = "...";

/// What is wrong with a pattern, and the word that it is about.
pub type Flaw<'a> = (Cause, &'a str);

/// What stands for one mode: a name, or the names `start..end` of its side in brackets.
#[derive(Clone, Copy)]
pub struct Item {
    pub start: u8,
    pub end: u8,
    pub is_group: bool,
}

pub struct Side<'a> {
    names: [&'a str; MOST],
    count: usize,
    items: [Item; MOST],
    rank: usize,
}

impl<'a> Side<'a> {
    const EMPTY: Self =
        Self { names: [""; MOST], count: 0, items: [Item { start: 0, end: 0, is_group: false }; MOST], rank: 0 };

    pub const fn names(&self) -> &[&'a str] {
        self.names.split_at(self.count).0
    }

    pub const fn items(&self) -> &[Item] {
        self.items.split_at(self.rank).0
    }

    /// The place of `name` among the names.
    pub const fn find(&self, name: &str) -> Option<usize> {
        find(self.names(), name)
    }

    /// Reads up to the arrow or the end, and returns the text after that.
    const fn read(&mut self, mut text: &'a str, is_left: bool) -> Result<&'a str, Flaw<'a>> {
        let mut in_group = false;
        loop {
            let word;
            (word, text) = next_word(text);
            let starts_item = !in_group;
            match word.as_bytes() {
                b"" | b"->" if in_group => return Err((Cause::Unfinished, ")")),
                b"" if is_left => return Err((Cause::Unfinished, "->")),
                b"" => return Ok(text),
                b"->" if is_left => return Ok(text),
                b"(" if !in_group => in_group = true,
                b")" if in_group => in_group = false,
                b"1" => {}
                b"..." if in_group && is_left => return Err((Cause::Misplaced, word)),
                _ if !is_name(word) => return Err((Cause::Misplaced, word)),
                _ if self.find(word).is_some() => return Err((Cause::RepeatedName, word)),
                _ if self.count == MOST => return Err((Cause::LongPattern, "")),
                _ => {
                    self.names[self.count] = word;
                    self.count += 1;
                }
            }
            if starts_item {
                if self.rank == MOST {
                    return Err((Cause::LongPattern, ""));
                }
                let is_group = !is_name(word);
                self.items[self.rank] = Item { start: self.count as u8 - !is_group as u8, end: 0, is_group };
                self.rank += 1;
            }
            self.items[self.rank - 1].end = self.count as u8;
        }
    }
}

/// A pattern with the same names on both sides, each once.
pub struct Pattern<'a> {
    pub left: Side<'a>,
    pub right: Side<'a>,
}

impl<'a> Pattern<'a> {
    pub const fn read(text: &'a str) -> Result<Self, Flaw<'a>> {
        let (mut left, mut right) = (Side::EMPTY, Side::EMPTY);
        let read = match left.read(text, true) {
            Ok(rest) => right.read(rest, false),
            flaw => flaw,
        };
        match (read, first_not_in(right.names(), left.names()), first_not_in(left.names(), right.names())) {
            (Err(flaw), ..) => Err(flaw),
            (_, Some(name), _) => Err((Cause::OnlyOnRight, name)),
            (.., Some(name)) => Err((Cause::OnlyOnLeft, name)),
            _ => Ok(Self { left, right }),
        }
    }

    /// The size of each name on the left, where `named` has it. At most one in a group has none.
    pub const fn sizes(&self, mut named: &[(&'a str, usize)]) -> Result<[Option<usize>; MOST], Flaw<'a>> {
        let mut sizes = [None; MOST];
        while let &[(name, size), ref later @ ..] = named {
            match self.left.find(name) {
                Some(_) if same(name, DOTS) => return Err((Cause::Misplaced, name)),
                Some(place) if sizes[place].is_some() => return Err((Cause::RepeatedName, name)),
                Some(place) => sizes[place] = Some(size),
                None => return Err((Cause::UnusedSize, name)),
            }
            named = later;
        }
        let mut items = self.left.items();
        while let [Item { start, end, .. }, later @ ..] = items {
            let (mut place, mut unknown) = (*start as usize, None);
            while place < *end as usize {
                match (sizes[place], unknown) {
                    (None, Some(name)) => return Err((Cause::NoSize, name)),
                    (None, None) => unknown = Some(self.left.names[place]),
                    (Some(_), _) => {}
                }
                place += 1;
            }
            items = later;
        }
        Ok(sizes)
    }
}

/// The compile error for a pattern with sizes for these names, if it has a flaw.
pub const fn flaw_in(text: &'static str, named: &[(&'static str, usize)]) -> Option<Message> {
    let (cause, word) = match Pattern::read(text) {
        Ok(pattern) => match pattern.sizes(named) {
            Ok(_) => return None,
            Err(flaw) => flaw,
        },
        Err(flaw) => flaw,
    };
    Some(Message::new("cannot rearrange: ", &[]).and(cause.text(), &[Word::Text(word)]))
}

/// The next word, which is empty at the end, and the text after it. What word processors and web
/// pages make of a mark or a space is undone here.
const fn next_word(mut text: &str) -> (&str, &str) {
    while let Some((letter, rest)) = first_char(text) {
        match (letter, rest.as_bytes()) {
            ('\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}', _) => text = rest,
            _ if letter.is_whitespace() => text = rest,
            ('-' | '\u{2010}'..='\u{2014}' | '\u{2212}', [b'>', ..]) => return ("->", rest.split_at(1).1),
            ('→' | '⟶', _) => return ("->", rest),
            ('.', [b'.', b'.', ..]) => return (DOTS, rest.split_at(2).1),
            ('…', _) => return (DOTS, rest),
            ('（', _) => return ("(", rest),
            ('）', _) => return (")", rest),
            _ => {
                let mut rest = rest;
                while let (true, Some((next, later))) = (is_letter(letter), first_char(rest)) {
                    if !is_letter(next) {
                        break;
                    }
                    rest = later;
                }
                return text.split_at(text.len() - rest.len());
            }
        }
    }
    ("", "")
}

/// `str::chars` is not `const`.
const fn first_char(text: &str) -> Option<(char, &str)> {
    let [first, rest @ ..] = text.as_bytes() else { return None };
    let lead = first.leading_ones();
    let (mut code, mut length) = (*first as u32 & 0x7F >> lead, 1);
    while length < lead as usize {
        (code, length) = (code << 6 | rest[length - 1] as u32 & 0x3F, length + 1);
    }
    Some((char::from_u32(code).unwrap(), text.split_at(length).1))
}

/// Whether a name may have this character: the ranges are those of the world's scripts.
const fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || matches!(letter, '_' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{167F}' | '\u{1E00}'..='\u{1FFF}' | '\u{3040}'..='\u{D7FF}')
}

const fn is_name(word: &str) -> bool {
    match first_char(word) {
        Some((first, _)) if is_letter(first) => !first.is_ascii_digit() && !same(word, "_"),
        _ => same(word, DOTS),
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, later_a @ ..], [y, later_b @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (later_a, later_b);
    }
    a.is_empty() && b.is_empty()
}

const fn find(names: &[&str], name: &str) -> Option<usize> {
    let mut place = 0;
    while place < names.len() && !same(names[place], name) {
        place += 1;
    }
    if place < names.len() { Some(place) } else { None }
}

const fn first_not_in<'a>(mut names: &[&'a str], others: &[&str]) -> Option<&'a str> {
    while let [name, later @ ..] = names {
        if find(others, name).is_none() {
            return Some(name);
        }
        names = later;
    }
    None
}
