//! Expressions that have passed through `macro_rules!`.
//!
//! It wraps each `$fragment` in a group with no delimiter. rustc ignores such groups in what a
//! proc macro returns, so with `$n = a + b`, `$n * 2` would come back as `a + b * 2`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

/// The expression, in tokens that mean the same once their invisible groups are gone.
pub fn keep_whole(expression: TokenStream) -> TokenStream {
    // Parentheses around all of it would make a tuple of one mode in `layout!`.
    let mut expression = unwrapped(expression);
    while let Ok(Expr::Paren(syn::ExprParen { expr, .. })) = syn::parse2(expression.clone()) {
        expression = unwrapped(quote::ToTokens::into_token_stream(expr));
    }
    parenthesize_fragments(expression)
}

/// What is inside, if `tokens` are one invisible group.
pub fn unwrapped(tokens: TokenStream) -> TokenStream {
    let mut each = tokens.clone().into_iter();
    match (each.next(), each.next()) {
        (Some(TokenTree::Group(group)), None) if group.delimiter() == Delimiter::None => unwrapped(group.stream()),
        _ => tokens,
    }
}

fn parenthesize_fragments(tokens: TokenStream) -> TokenStream {
    let rewrite = |token| {
        let TokenTree::Group(group) = token else { return token };
        let is_loose = group.delimiter() == Delimiter::None && needs_parentheses(group.stream());
        let delimiter = if is_loose { Delimiter::Parenthesis } else { group.delimiter() };
        let mut rewritten = Group::new(delimiter, parenthesize_fragments(group.stream()));
        rewritten.set_span(group.span());
        rewritten.into()
    };
    tokens.into_iter().map(rewrite).collect()
}

/// Whether a fragment is an expression that an operator next to it could split. A path or a
/// literal may stand where parentheses cannot, as in `$t::BITS`.
fn needs_parentheses(fragment: TokenStream) -> bool {
    use Expr::{Array, Block, Call, Group, Index, Lit, Macro, MethodCall, Paren, Path, Repeat, Tuple};
    match syn::parse2(fragment) {
        Ok(Lit(literal)) => matches!(&literal.lit, syn::Lit::Int(n) if n.base10_digits().starts_with('-')),
        Ok(Array(_) | Block(_) | Call(_) | Group(_) | Index(_) | Macro(_) | MethodCall(_)) => false,
        Ok(Paren(_) | Path(_) | Repeat(_) | Tuple(_)) | Err(_) => false,
        Ok(_) => true,
    }
}
