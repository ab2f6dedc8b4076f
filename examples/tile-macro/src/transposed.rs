//! `transposed!`: rearranging leaves whose values the macro does not know.

use cute::LayoutSyntax;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::{Path, Token};

pub fn expand(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let strida: Path = input.parse()?;
    input.parse::<Token![,]>()?;
    let layout: LayoutSyntax = input.parse()?;
    let (extents, strides) = (layout.shape().modes().iter().rev(), layout.stride().modes().iter().rev());
    Ok(quote!(#strida::layout!((#(#extents,)*):(#(#strides,)*))))
}
