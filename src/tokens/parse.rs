//! Reading the notation of `layout!` from tokens.

use super::fragments::{keep_whole, unwrapped};
use super::leaf::{LeafKind, LeafSyntax, NOT_A_LITERAL};
use super::swizzled::SwizzledSyntax;
use super::syntax::{LayoutSyntax, ShapeSyntax};
use super::tiler::{TilerForm, TilerSyntax};
use crate::dynamic::{DynLayout, DynTiler, DynTuple, MAX_DEPTH, MAX_PARTS};
use crate::error::{Cause, Verb};
use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, LitInt, Result, Token, parenthesized, token};

const NO_COLON: &str = "cannot build a layout: expected `shape:stride`, as in `(4,8):(1,4)`";

mod keyword {
    syn::custom_keyword!(o);
    syn::custom_keyword!(overhang);
    syn::custom_keyword!(Sw);
}

/// Needs the feature `tokens`.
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
        Reader::new(Leaves::Literals).tiler(input)?.to_tiler()
    }
}

impl Parse for TilerSyntax {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Reader::new(Leaves::Expressions).tiler(input)
    }
}

impl Parse for ShapeSyntax {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Reader::new(Leaves::Expressions).shape(input).map(Self)
    }
}

impl Parse for SwizzledSyntax {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut reader = Reader::new(Leaves::Expressions);
        let (name, open): (keyword::Sw, Token![<]) = (input.parse()?, input.parse()?);
        let numbers = reader.list(input, Bracket::Angle, |reader| reader.leaf(input))?;
        let close: Token![>] = input.parse()?;
        let swizzle = quote!(#name #open #(#numbers),* #close);
        let numbers = <[LeafSyntax; 3]>::try_from(numbers).ok().filter(|numbers| {
            numbers.iter().all(|leaf| leaf.kind() != LeafKind::RunTime)
                && !numbers[..2].iter().any(LeafSyntax::is_negative)
        });
        let expected = "cannot swizzle: expected three static integers, of which only the last may be negative";
        let numbers = numbers.ok_or_else(|| Error::new_spanned(&swizzle, expected))?;
        input.parse::<keyword::o>()?;
        if input.peek2(keyword::o) {
            let offset = Reader::new(Leaves::Literals).leaf(input)?;
            if offset.value != Some(0) {
                return Err(Error::new_spanned(offset, "cannot parse: the offset under a swizzle must be 0 here"));
            }
            input.parse::<keyword::o>()?;
        }
        Ok(Self { numbers, plain: reader.layout(input)?, swizzle })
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

#[derive(Clone, Copy)]
enum Bracket {
    Round(Span),
    Angle,
}

struct Reader {
    leaves: Leaves,
    /// The brackets that are open, outermost first.
    open: Vec<Bracket>,
    /// The integers and tuples read so far, strides left out.
    parts: usize,
}

impl Reader {
    fn new(leaves: Leaves) -> Self {
        Self { leaves, open: Vec::new(), parts: 0 }
    }

    /// Whether a `>` closes a list here, and is no operator.
    fn is_in_angles(&self) -> bool {
        matches!(self.open.last(), Some(Bracket::Angle))
    }

    fn count_part(&mut self, input: ParseStream<'_>) -> Result<()> {
        self.parts += 1;
        if self.parts <= MAX_PARTS {
            return Ok(());
        }
        Err(input.error(format!("cannot parse: there are more than {MAX_PARTS} integers and tuples here")))
    }

    /// Items with commas between them, up to the end of `input` or a `>`.
    fn list<T>(
        &mut self,
        input: ParseStream<'_>,
        bracket: Bracket,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if self.open.len() == MAX_DEPTH {
            return Err(too_deep(input.span()));
        }
        self.open.push(bracket);
        let ended = || input.is_empty() || input.peek(Token![>]);
        let mut items = Vec::new();
        while !ended() {
            items.push(item(self)?);
            if !ended() && input.parse::<Option<Token![,]>>()?.is_none() {
                return Err(input.error("cannot parse: expected `,` or the end of the tuple"));
            }
        }
        self.open.pop();
        Ok(items)
    }

    fn layout(&mut self, input: ParseStream<'_>) -> Result<LayoutSyntax> {
        let shape = self.shape(input)?;
        self.with_stride(input, shape)
    }

    /// The rest of a layout, from its colon.
    fn with_stride(&self, input: ParseStream<'_>, shape: DynTuple<LeafSyntax>) -> Result<LayoutSyntax> {
        input.parse::<Token![:]>().map_err(|error| Error::new(error.span(), NO_COLON))?;
        let stride = Self { parts: 0, open: self.open.clone(), ..*self }.tree(input, Some(&shape))?;
        Ok(LayoutSyntax { shape, stride })
    }

    fn shape(&mut self, input: ParseStream<'_>) -> Result<DynTuple<LeafSyntax>> {
        let shape = self.tree(input, None)?;
        if let Some(leaf) = shape.leaves().find(|leaf| leaf.is_negative()) {
            return Err(Error::new_spanned(leaf, "cannot build a layout: an extent is negative"));
        }
        Ok(shape)
    }

    /// A shape, or the stride for `shape`.
    fn tree(&mut self, input: ParseStream<'_>, shape: Option<&DynTuple<LeafSyntax>>) -> Result<DynTuple<LeafSyntax>> {
        self.count_part(input)?;
        let span = input.span();
        let tree = if self.starts_tuple(input, shape) {
            let content;
            let bracket = Bracket::Round(parenthesized!(content in input).span.join());
            let mut shapes = if let Some(DynTuple::Tuple(modes)) = shape { modes.iter() } else { [].iter() };
            DynTuple::Tuple(self.list(&content, bracket, |reader| reader.tree(&content, shapes.next()))?)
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

    fn starts_tuple(&self, input: ParseStream<'_>, shape: Option<&DynTuple<LeafSyntax>>) -> bool {
        let ends = if self.is_in_angles() { ",:;>" } else { ",:;" };
        input.peek(token::Paren) && !(self.leaves == Leaves::Expressions && starts_leaf(input, shape, ends))
    }

    fn leaf(&self, input: ParseStream<'_>) -> Result<LeafSyntax> {
        let tokens = match self.leaves {
            Leaves::Expressions if self.is_in_angles() => keep_whole(expression_in_angles(input)?.into_token_stream()),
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
        let brackets = self.open.iter().filter_map(|bracket| match bracket {
            Bracket::Round(span) => Some(*span),
            Bracket::Angle => None,
        });
        let value = value.map(|n| n.ok_or_else(too_large)).transpose()?;
        let leaf = LeafSyntax { value, tokens, brackets: brackets.collect() };
        if self.leaves == Leaves::Literals {
            leaf.known()?;
        }
        Ok(leaf)
    }

    fn tiler(&mut self, input: ParseStream<'_>) -> Result<TilerSyntax> {
        let after_next = input.cursor().token_tree().and_then(|(_, rest)| rest.punct());
        let is_layout = after_next.is_some_and(|(mark, _)| mark.as_char() == ':');
        let is_wildcard = input.peek(Token![..]) || input.peek(Token![_]);
        let overhangs = input.peek(keyword::overhang) && input.peek2(token::Paren);

        let (form, tokens) = if is_wildcard && !is_layout {
            let tokens = match input.parse::<Option<Token![..]>>()? {
                Some(dots) => dots.into_token_stream(),
                None => input.parse::<Token![_]>()?.into_token_stream(),
            };
            self.count_part(input)?;
            (TilerForm::Wildcard, tokens)
        } else if let Some(open) = input.parse::<Option<Token![<]>>()? {
            let (tilers, close): (_, Token![>]) = (self.tilers(input, Bracket::Angle)?, input.parse()?);
            let tokens = quote!(#open #(#tilers),* #close);
            (TilerForm::ByMode(tilers), tokens)
        } else if overhangs || (self.starts_tuple(input, None) && !is_layout) {
            let (name, content): (Option<keyword::overhang>, _);
            name = input.parse()?;
            let span = parenthesized!(content in input).span.join();
            let mut tilers = self.tilers(&content, Bracket::Round(span))?;
            let tokens = quote_spanned!(span=> #name (#(#tilers),*));
            match (name, tilers.len()) {
                (None, _) => (TilerForm::ByMode(tilers), tokens),
                (Some(_), 1) => (TilerForm::Overhanging(Box::new(tilers.remove(0))), tokens),
                (Some(name), _) => return Err(Error::new(name.span, "cannot parse: `overhang` takes one tiler")),
            }
        } else {
            let shape = self.shape(input)?;
            if input.peek(Token![:]) {
                let layout = self.with_stride(input, shape)?;
                (TilerForm::Layout(layout.clone()), layout.into_token_stream())
            } else {
                (TilerForm::Extent(ShapeSyntax(shape.clone())), shape.into_token_stream())
            }
        };
        Ok(TilerSyntax { form, tokens })
    }

    fn tilers(&mut self, input: ParseStream<'_>, bracket: Bracket) -> Result<Vec<TilerSyntax>> {
        self.count_part(input)?;
        self.list(input, bracket, |reader| reader.tiler(input))
    }
}

/// An expression up to the next `,`, `:` or `>`. syn would take the last for a comparison.
fn expression_in_angles(input: ParseStream<'_>) -> Result<Expr> {
    let mut tokens = TokenStream::new();
    loop {
        if let Some(separator) = input.parse::<Option<Token![::]>>()? {
            separator.to_tokens(&mut tokens);
        } else if input.is_empty() || input.peek(Token![,]) || input.peek(Token![:]) || input.peek(Token![>]) {
            return if tokens.is_empty() { Err(input.error("expected an expression")) } else { syn::parse2(tokens) };
        } else {
            tokens.extend([input.parse::<TokenTree>()?]);
        }
    }
}

/// Whether the parentheses that come next start a leaf, as in `(a + b) * 2`, and are no tuple.
/// A stride comes with its `shape`. A leaf cannot go on with one of the `ends`.
fn starts_leaf(input: ParseStream<'_>, shape: Option<&DynTuple<LeafSyntax>>, ends: &str) -> bool {
    let Some((TokenTree::Group(group), rest)) = input.cursor().token_tree() else { return false };
    let expression = || syn::parse2::<Expr>(unwrapped(TokenTree::from(group.clone()).into()));
    if matches!(shape, Some(DynTuple::Tuple(_))) {
        return false;
    }
    let mark = rest.punct().map(|(mark, _)| mark.as_char());
    let ends = rest.eof() || mark.is_some_and(|mark| ends.contains(mark));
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
