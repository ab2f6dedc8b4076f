//! Formatting in a `const`, where `panic!` takes one finished string and nothing else.

use super::Description;
use crate::flat::Kind;
use crate::meta::{Half, Outline};

/// A longer message is cut off.
const CAPACITY: usize = 1024;

/// What takes the place of a `{}`.
#[derive(Clone, Copy)]
pub enum Word {
    Count(usize),
    Offset(isize),
    Text(&'static str),
    /// In the notation of `Layout!`.
    Layout(Description),
    /// The coordinate of an index, nested as the layout is.
    Coord(Description, usize),
}

/// The text of a failed check.
pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    /// Fills a `template` with `words`.
    #[inline]
    pub(crate) const fn new(template: &str, words: &[Word]) -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }.and(template, words)
    }

    /// Goes on with another template.
    #[inline]
    pub(crate) const fn and(mut self, template: &str, mut words: &[Word]) -> Self {
        let mut template = template.as_bytes();
        loop {
            match (template, words) {
                ([b'{', b'}', rest @ ..], [word, later @ ..]) => {
                    self.word(*word);
                    (template, words) = (rest, later);
                }
                ([byte, rest @ ..], _) => {
                    self.byte(*byte);
                    template = rest;
                }
                ([], _) => return self,
            }
        }
    }

    /// This text, after a user's `note`.
    #[inline]
    pub const fn after(self, note: &str) -> Self {
        Self::new(note, &[]).and(": ", &[]).and(self.as_str(), &[])
    }

    /// The text.
    #[inline]
    pub const fn as_str(&self) -> &str {
        let mut len = self.len;
        // A note may have been cut off in the middle of a character.
        loop {
            match str::from_utf8(self.bytes.split_at(len).0) {
                Ok(text) => return text,
                Err(error) => len = error.valid_up_to(),
            }
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) const fn panic(&self) -> ! {
        panic!("{}", self.as_str())
    }

    #[inline]
    const fn word(&mut self, word: Word) {
        match word {
            Word::Count(n) => self.count(n),
            Word::Offset(n) => self.signed(n),
            Word::Text(text) => self.text(text),
            Word::Coord(layout, index) => self.coord(layout.tree, index, false),
            Word::Layout(layout) => {
                if let Some((bits, base, shift)) = layout.swizzle {
                    self.text("Sw<");
                    self.count(bits as usize);
                    self.byte(b',');
                    self.count(base as usize);
                    self.byte(b',');
                    self.signed(shift as isize);
                    self.text(if layout.sliced { "> o usize o " } else { "> o " });
                }
                self.half(layout.tree, Half::Shape, false);
                self.byte(b':');
                self.half(layout.tree, Half::Stride, false);
            }
        }
    }

    /// The shape or the stride, or for a `tail`, the rest of an open tuple.
    #[inline]
    const fn half(&mut self, tree: &Outline, half: Half, tail: bool) {
        match (tree, half) {
            (Outline::Leaf(leaf), Half::Shape) if leaf.static_extent => self.count(leaf.extent),
            (Outline::Leaf(leaf), Half::Stride) if leaf.static_stride() => self.signed(leaf.stride),
            (Outline::Leaf(leaf), Half::Stride) if matches!(leaf.kind, Kind::Signed) => self.text("isize"),
            (Outline::Leaf(_), _) => self.text("usize"),
            (Outline::List(head, rest), _) => {
                self.byte(if tail { b',' } else { b'(' });
                self.half(head, half, false);
                self.half(rest, half, true);
            }
            (Outline::End, _) => self.text(if tail { ")" } else { "()" }),
        }
    }

    #[inline]
    const fn coord(&mut self, tree: &Outline, index: usize, tail: bool) {
        match tree {
            Outline::Leaf(_) => self.count(index),
            Outline::List(head, rest) => {
                self.byte(if tail { b',' } else { b'(' });
                self.coord(head, index % head.size(), false);
                self.coord(rest, index / head.size(), true);
            }
            Outline::End => self.text(if tail { ")" } else { "()" }),
        }
    }

    #[inline]
    const fn signed(&mut self, n: isize) {
        if n < 0 {
            self.byte(b'-');
        }
        self.count(n.unsigned_abs());
    }

    #[inline]
    const fn count(&mut self, n: usize) {
        if n >= 10 {
            self.count(n / 10);
        }
        self.byte(b'0' + (n % 10) as u8);
    }

    #[inline]
    const fn text(&mut self, text: &str) {
        let mut bytes = text.as_bytes();
        while let [byte, rest @ ..] = bytes {
            self.byte(*byte);
            bytes = rest;
        }
    }

    #[inline]
    const fn byte(&mut self, byte: u8) {
        if self.len < CAPACITY {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }
}
