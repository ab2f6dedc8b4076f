//! Reading the notation of `layout!` from tokens.

use super::fragments::{keep_whole, unwrapped};
use super::syntax::{LayoutSyntax, LeafSyntax, NOT_A_LITERAL, values};
use crate::dynamic::{DynLayout, DynTiler, DynTuple, MAX_DEPTH, MAX_PARTS};
use crate::error::{Cause, Verb};
use alloc::format;
use alloc::vec::Vec;
use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, LitInt, Result, Token, parenthesized, token};

const NO_COLON: &str = "cannot build a layout: expected `shape:stride`, as in `(4,8):(1,4)`";

impl DynLayout {
    /// Reads the notation of [`layout!`](crate::layout!), in which every leaf must be a literal.
    /// An error has the span of the offending token.
    ///
    /// ```
    /// # use {quote::quote, strida::DynLayout};
    /// assert_eq!(DynLayout::from_tokens(quote!((4, 8):(8, -1)))?, DynLayout::new((4, 8), (8, -1)));
    ///
    /// let error = DynLayout::from_tokens(quote!((4, n):(1, 4))).unwrap_err();
    /// assert!(error.to_compile_error().to_string().contains("expected an integer literal"));
    /// # Ok::<(), syn::Error>(())
    /// ```
    pub fn from_tokens(tokens: TokenStream) -> Result<Self> {
        // syn recurses into every group before any parser sees it.
        check_nesting(tokens.clone())?;
        syn::parse2(tokens)
    }
}

/// Reads `shape:stride` with literal leaves, and leaves whatever follows.
impl Parse for DynLayout {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Reader::new(Leaves::Literals).layout(input)?.to_layout()
    }
}

/// Reads `shape:stride`, and leaves whatever cannot continue the stride's expression.
impl Parse for LayoutSyntax {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Reader::new(Leaves::Expressions).layout(input)
    }
}

/// Reads `4`, `4:2`, `..` or `_`, a tuple of tilers in `(…)` or `<…>`, or `overhang(tiler)`.
impl Parse for DynTiler {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Reader::new(Leaves::Literals).tiler(input)
    }
}

fn check_nesting(tokens: TokenStream) -> Result<()> {
    let mut open = alloc::vec![tokens.into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > MAX_DEPTH => return Err(too_deep(group.span())),
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    Ok(())
}

fn too_deep(span: Span) -> Error {
    Error::new(span, format!("cannot parse: brackets nest more than {MAX_DEPTH} deep"))
}

#[derive(Clone, Copy, PartialEq)]
enum Leaves {
    Literals,
    Expressions,
}

struct Reader {
    leaves: Leaves,
    depth: usize,
    /// The integers and tuples read so far, strides left out.
    parts: usize,
}

impl Reader {
    fn new(leaves: Leaves) -> Self {
        Self { leaves, depth: 0, parts: 0 }
    }

    fn count_part(&mut self, input: ParseStream<'_>) -> Result<()> {
        self.parts += 1;
        if self.parts <= MAX_PARTS {
            return Ok(());
        }
        Err(input.error(format!("cannot parse: there are more than {MAX_PARTS} integers and tuples here")))
    }

    /// Items with commas between them, up to the end of `input` or a `>`.
    fn list<T>(&mut self, input: ParseStream<'_>, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(input.span()));
        }
        self.depth += 1;
        let ended = || input.is_empty() || input.peek(Token![>]);
        let mut items = Vec::new();
        while !ended() {
            items.push(item(self)?);
            if !ended() && input.parse::<Option<Token![,]>>()?.is_none() {
                return Err(input.error("cannot parse: expected `,` or the end of the tuple"));
            }
        }
        self.depth -= 1;
        Ok(items)
    }

    fn layout(&mut self, input: ParseStream<'_>) -> Result<LayoutSyntax> {
        let shape = self.shape(input)?;
        input.parse::<Token![:]>().map_err(|error| Error::new(error.span(), NO_COLON))?;
        let stride = Self { parts: 0, ..*self }.tree(input, Some(&shape))?;
        Ok(LayoutSyntax { shape, stride })
    }

    fn shape(&mut self, input: ParseStream<'_>) -> Result<DynTuple<LeafSyntax>> {
        let shape = self.tree(input, None)?;
        let has_minus = |leaf: &&LeafSyntax| matches!(leaf.tokens.clone().into_iter().next(), Some(TokenTree::Punct(mark)) if mark.as_char() == '-');
        if let Some(leaf) = shape.leaves().find(|leaf| has_minus(leaf) || leaf.value.is_some_and(isize::is_negative)) {
            return Err(Error::new_spanned(leaf, "cannot build a layout: an extent is negative"));
        }
        Ok(shape)
    }

    /// A shape, or the stride for `shape`.
    fn tree(&mut self, input: ParseStream<'_>, shape: Option<&DynTuple<LeafSyntax>>) -> Result<DynTuple<LeafSyntax>> {
        self.count_part(input)?;
        let span = input.span();
        let tree = if input.peek(token::Paren) && !(self.leaves == Leaves::Expressions && starts_leaf(input, shape)) {
            let content;
            parenthesized!(content in input);
            let mut shapes = if let Some(DynTuple::Tuple(modes)) = shape { modes.iter() } else { [].iter() };
            DynTuple::Tuple(self.list(&content, |reader| reader.tree(&content, shapes.next()))?)
        } else {
            DynTuple::Leaf(self.leaf(input)?)
        };
        let fault = match (shape, &tree) {
            (None, _) | (Some(DynTuple::Leaf(_)), DynTuple::Leaf(_)) => return Ok(tree),
            (Some(DynTuple::Tuple(shapes)), DynTuple::Tuple(strides)) if shapes.len() == strides.len() => {
                return Ok(tree);
            }
            (Some(DynTuple::Tuple(shapes)), DynTuple::Tuple(strides)) => {
                Cause::RankNotCongruent.of(shapes.len(), strides.len())
            }
            (Some(_), _) => Cause::NestingNotCongruent.fault(),
        };
        Err(Error::new(span, fault.during(Verb::Build)))
    }

    fn leaf(&self, input: ParseStream<'_>) -> Result<LeafSyntax> {
        let tokens = match self.leaves {
            Leaves::Expressions => keep_whole(Expr::parse_without_eager_brace(input)?.into_token_stream()),
            Leaves::Literals => {
                let mark: Option<Token![_]> = if input.peek2(Token![-]) { input.parse()? } else { None };
                let minus: Option<Token![-]> = input.parse()?;
                let token: TokenTree = input.parse().map_err(|error| Error::new(error.span(), NOT_A_LITERAL))?;
                quote!(#mark #minus #token)
            }
        };
        let tokens = unmarked(tokens.clone()).unwrap_or(tokens);
        let value = literal_value(tokens.clone()).map(|n| n.and_then(|n| isize::try_from(n).ok()));
        let too_large = || Error::new_spanned(&tokens, Cause::TooLarge.fault().during(Verb::Build));
        let leaf = LeafSyntax { value: value.map(|n| n.ok_or_else(too_large)).transpose()?, tokens };
        if self.leaves == Leaves::Literals {
            leaf.known()?;
        }
        Ok(leaf)
    }

    fn tiler(&mut self, input: ParseStream<'_>) -> Result<DynTiler> {
        let is_layout = input
            .cursor()
            .token_tree()
            .and_then(|(_, rest)| rest.punct())
            .is_some_and(|(mark, _)| mark.as_char() == ':');
        if is_layout {
            return self.layout(input)?.to_layout().map(DynTiler::from);
        }
        let overhangs = input.cursor().ident().is_some_and(|(word, _)| word == "overhang") && input.peek2(token::Paren);
        if input.parse::<Option<Token![..]>>()?.is_some() || input.parse::<Option<Token![_]>>()?.is_some() {
            self.count_part(input).map(|()| (..).into())
        } else if input.parse::<Option<Token![<]>>()?.is_some() {
            let tilers = self.tilers(input)?;
            input.parse::<Token![>]>().map(|_| tilers.into())
        } else if overhangs || input.peek(token::Paren) {
            let (name, content): (Option<syn::Ident>, _);
            name = input.parse()?;
            parenthesized!(content in input);
            match (name, self.tilers(&content)?.as_slice()) {
                (None, tilers) => Ok(tilers.into()),
                (Some(_), [tiler]) => Ok(DynTiler::overhang(tiler)),
                (Some(name), _) => Err(Error::new(name.span(), "cannot parse: `overhang` takes one tiler")),
            }
        } else {
            values(&self.shape(input)?, isize::unsigned_abs).map(DynTiler::from)
        }
    }

    fn tilers(&mut self, input: ParseStream<'_>) -> Result<Vec<DynTiler>> {
        self.count_part(input)?;
        self.list(input, |reader| reader.tiler(input))
    }
}

/// Whether the parentheses that come next start a leaf, as in `(a + b) * 2`, and are no tuple.
/// A stride comes with its `shape`.
fn starts_leaf(input: ParseStream<'_>, shape: Option<&DynTuple<LeafSyntax>>) -> bool {
    let Some((TokenTree::Group(group), rest)) = input.cursor().token_tree() else { return false };
    let expression = || syn::parse2::<Expr>(unwrapped(TokenTree::from(group.clone()).into()));
    if matches!(shape, Some(DynTuple::Tuple(_))) {
        return false;
    }
    let mark = rest.punct().map(|(mark, _)| mark.as_char());
    let ends = rest.eof() || mark.is_some_and(|mark| ",:;".contains(mark));
    match (group.delimiter(), ends) {
        // What `macro_rules!` passes on is one expression, whatever it starts with.
        (Delimiter::None, true) => expression().is_ok_and(|whole| !matches!(whole, Expr::Tuple(_))),
        (_, true) => false,
        (_, false) => expression().is_ok_and(|first| mark == Some('.') || !matches!(first, Expr::Tuple(_))),
    }
}

/// `4` or `-4`, for CuTe's spellings of a static integer: `_4`, `_-4` and `-_4`.
fn unmarked(leaf: TokenStream) -> Option<TokenStream> {
    let number = |name: &proc_macro2::Ident| {
        let name = alloc::string::ToString::to_string(name);
        let value: u128 = name.strip_prefix('_')?.parse().ok()?;
        (name == format!("_{value}")).then(|| Literal::u128_unsuffixed(value))
    };
    let (minus, mut literal, span) = match unwrapped(leaf).into_iter().collect::<Vec<_>>().as_slice() {
        [TokenTree::Ident(name)] => (None, number(name)?, name.span()),
        [TokenTree::Punct(minus), TokenTree::Ident(name)] => (Some(minus.clone()), number(name)?, name.span()),
        [TokenTree::Ident(mark), TokenTree::Punct(minus), TokenTree::Literal(literal)] if mark == "_" => {
            (Some(minus.clone()), literal.clone(), literal.span())
        }
        _ => return None,
    };
    literal.set_span(span);
    minus.as_ref().is_none_or(|minus| minus.as_char() == '-').then(|| quote!(#minus #literal))
}

/// `Some` for `4`, `-4` or `{4}`, with `None` inside if it is beyond `i128`.
fn literal_value(tokens: TokenStream) -> Option<Option<i128>> {
    let mut tokens = tokens.into_iter().peekable();
    let negated = tokens.next_if(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == '-')).is_some();
    let value = match (tokens.next()?, tokens.next()) {
        // `macro_rules` wraps what it passes on in a group with no delimiter.
        (TokenTree::Group(group), None) if matches!(group.delimiter(), Delimiter::None | Delimiter::Brace) => {
            literal_value(group.stream())?
        }
        (TokenTree::Literal(literal), None) => {
            let literal: LitInt = syn::parse2(literal.into_token_stream()).ok()?;
            (!literal.suffix().starts_with('f')).then(|| literal.base10_parse().ok())?
        }
        _ => return None,
    };
    Some(if negated { value.and_then(i128::checked_neg) } else { value })
}
