//! An extent or a stride as it was written, and trees of them.

use super::emit::write_tuple;
use super::fragments::unwrapped;
use crate::dynamic::DynTuple;
use alloc::vec::Vec;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

pub const NOT_A_LITERAL: &str =
    "cannot parse: expected an integer literal, since this layout is computed while the macro expands";

/// An extent or a stride of a [`LayoutSyntax`](super::LayoutSyntax). Its tokens are those that were
/// written, but that `_4` becomes `4`, and a fragment from `macro_rules!` gets the parentheses that
/// keep it whole.
///
/// Like any expression, a leaf needs parentheses of its own as an operand: `(#leaf) * 2`.
#[derive(Clone, Debug)]
pub struct LeafSyntax {
    pub(super) tokens: TokenStream,
    pub(super) value: Option<isize>,
    /// The spans of the tuples around it, outermost first. A `DynTuple` has no room for its own.
    pub(super) brackets: Vec<Span>,
}

/// When the value of a leaf is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafKind {
    /// Now: `4`, `-4` or `{4}`.
    Literal(isize),
    /// To the compiler: `{N}` or `-{N}`.
    Constant,
    /// To the program: any other expression.
    RunTime,
}

impl LeafSyntax {
    /// The number, if the leaf is a literal. A macro cannot know the value of anything else, not
    /// even of a constant in braces.
    pub fn value(&self) -> Option<isize> {
        self.value
    }

    /// Whether it is a literal, a constant or run-time.
    pub fn kind(&self) -> LeafKind {
        let magnitude: Vec<_> = unwrapped(self.sign_and_magnitude().1).into_iter().collect();
        match (self.value, magnitude.as_slice()) {
            (Some(value), _) => LeafKind::Literal(value),
            (None, [TokenTree::Group(group)]) if group.delimiter() == Delimiter::Brace => LeafKind::Constant,
            _ => LeafKind::RunTime,
        }
    }

    pub(super) fn known(&self) -> syn::Result<isize> {
        self.value.ok_or_else(|| syn::Error::new_spanned(self, NOT_A_LITERAL))
    }

    pub(super) fn is_negative(&self) -> bool {
        self.sign_and_magnitude().0 || self.value.is_some_and(isize::is_negative)
    }

    fn sign_and_magnitude(&self) -> (bool, TokenStream) {
        let mut tokens = self.tokens.clone().into_iter().peekable();
        let minus = tokens.next_if(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == '-'));
        (minus.is_some(), tokens.collect())
    }

    /// The leaf, as `Layout!` reads it.
    pub(super) fn as_type(&self) -> TokenStream {
        match (self.kind(), self.is_negative()) {
            (LeafKind::RunTime, false) => quote!(usize),
            (LeafKind::RunTime, true) => quote!(isize),
            _ => self.tokens.clone(),
        }
    }
}

impl ToTokens for LeafSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// A shape, a stride or one of their modes, as [`layout!`](crate::layout!) reads it.
impl ToTokens for DynTuple<LeafSyntax> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let written = write_tuple(self, LeafSyntax::to_token_stream);
        match (self, written.clone().into_iter().next(), bracket_span(self, 0)) {
            (Self::Tuple(_), Some(TokenTree::Group(group)), Some(span)) => {
                let modes = group.stream();
                tokens.extend(quote_spanned!(span=> (#modes)));
            }
            _ => tokens.extend(written),
        }
    }
}

/// The span of the tuple that is `levels` around `tree`, as the first leaf in it remembers.
fn bracket_span(tree: &DynTuple<LeafSyntax>, levels: usize) -> Option<Span> {
    match tree {
        DynTuple::Leaf(leaf) => leaf.brackets.get(leaf.brackets.len().checked_sub(levels)?).copied(),
        DynTuple::Tuple(modes) => modes.iter().find_map(|mode| bracket_span(mode, levels + 1)),
    }
}

pub(super) fn values<N>(tuple: &DynTuple<LeafSyntax>, convert: fn(isize) -> N) -> syn::Result<DynTuple<N>> {
    match tuple {
        DynTuple::Leaf(leaf) => leaf.known().map(convert).map(DynTuple::Leaf),
        DynTuple::Tuple(modes) => {
            modes.iter().map(|mode| values(mode, convert)).collect::<Result<_, _>>().map(DynTuple::Tuple)
        }
    }
}
