//! `typed!`: writing back what was read, as a value and as its type.

use cute::tokens::{LayoutSyntax, ShapeSyntax, SwizzledSyntax, TilerSyntax};
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::{Error, Ident, Path, Token};

pub fn expand(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let strida: Path = input.parse()?;
    input.parse::<Token![,]>()?;
    macro_rules! both {
        ($Syntax:ty) => {{
            let syntax: $Syntax = input.parse()?;
            (syntax.type_tokens(&strida), syntax.value_tokens(&strida))
        }};
    }
    let kind: Ident = input.parse()?;
    let (its_type, value) = match kind.to_string().as_str() {
        "shape" => both!(ShapeSyntax),
        "layout" => both!(LayoutSyntax),
        "tiler" => both!(TilerSyntax),
        "swizzled" => both!(SwizzledSyntax),
        _ => return Err(Error::new_spanned(kind, "expected `shape`, `layout`, `tiler` or `swizzled`")),
    };
    Ok(quote!(::core::convert::identity::<#its_type>(#value)))
}
