//! A tiler as it was written.

use super::syntax::{LayoutSyntax, ShapeSyntax};
use crate::dynamic::DynTiler;
use alloc::boxed::Box;
use alloc::vec::Vec;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// What a [`DynTiler`] reads, with leaves as in a [`LayoutSyntax`]. Between `<` and `>`, a leaf ends
/// at the next `,` or `>`.
///
/// ```
/// use quote::quote;
/// use strida::tokens::TilerSyntax;
///
/// let tiler: TilerSyntax = syn::parse2(quote!(<{ROWS}, _>))?;
/// assert!(tiler.to_tiler().is_err());
/// assert_eq!(tiler.value_tokens(&quote!(strida)).to_string(), quote!((strida::shape!({ROWS}), ..,)).to_string());
/// # Ok::<(), syn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TilerSyntax {
    pub(super) form: TilerForm,
    pub(super) tokens: TokenStream,
}

/// The outermost part of a [`TilerSyntax`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TilerForm {
    /// `4:2`.
    Layout(LayoutSyntax),
    /// `4`: a shape that is one leaf.
    Extent(ShapeSyntax),
    /// `..` or `_`.
    Wildcard,
    /// `(…)` or `<…>`.
    ByMode(Vec<TilerSyntax>),
    /// `overhang(…)`.
    Overhanging(Box<TilerSyntax>),
}

impl TilerSyntax {
    /// What kind of tiler it is, and its parts.
    pub fn form(&self) -> &TilerForm {
        &self.form
    }

    /// The tiler, or an error at the first leaf that is not a literal.
    pub fn to_tiler(&self) -> syn::Result<DynTiler> {
        match &self.form {
            TilerForm::Layout(layout) => layout.to_layout().map(DynTiler::from),
            TilerForm::Extent(extent) => extent.to_shape().map(DynTiler::from),
            TilerForm::Wildcard => Ok((..).into()),
            TilerForm::ByMode(tilers) => tilers.iter().map(Self::to_tiler).collect(),
            TilerForm::Overhanging(tiler) => tiler.to_tiler().map(DynTiler::overhang),
        }
    }

    /// An expression for the typed tiler. `path` names strida where the macro is used.
    pub fn value_tokens(&self, path: &impl ToTokens) -> TokenStream {
        match &self.form {
            TilerForm::Layout(layout) => layout.value_tokens(path),
            TilerForm::Extent(extent) => extent.value_tokens(path),
            TilerForm::Wildcard => quote!(..),
            TilerForm::ByMode(tilers) => tuple(tilers.iter().map(|tiler| tiler.value_tokens(path))),
            TilerForm::Overhanging(tiler) => {
                let tiler = tiler.value_tokens(path);
                quote!(#path::overhang(#tiler))
            }
        }
    }

    /// The type of [`value_tokens`](Self::value_tokens), on the terms of [`LayoutSyntax::type_tokens`].
    pub fn type_tokens(&self, path: &impl ToTokens) -> TokenStream {
        match &self.form {
            TilerForm::Layout(layout) => layout.type_tokens(path),
            TilerForm::Extent(extent) => extent.type_tokens(path),
            TilerForm::Wildcard => quote!(::core::ops::RangeFull),
            TilerForm::ByMode(tilers) => tuple(tilers.iter().map(|tiler| tiler.type_tokens(path))),
            TilerForm::Overhanging(tiler) => {
                let tiler = tiler.type_tokens(path);
                quote!(#path::Overhang<#tiler>)
            }
        }
    }
}

fn tuple(items: impl Iterator<Item = TokenStream>) -> TokenStream {
    quote!((#(#items,)*))
}

impl ToTokens for TilerSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}
