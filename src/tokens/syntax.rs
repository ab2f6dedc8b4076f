//! A layout as it was written, with its spans and its run-time leaves.

use super::emit::write_tuple;
use crate::dynamic::{DynLayout, DynTuple};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub const NOT_A_LITERAL: &str =
    "cannot parse: expected an integer literal, since this layout is computed while the macro expands";

/// The argument of [`layout!`](crate::layout!), in which a leaf may be any expression.
///
/// It implements syn's `Parse`, which checks that shape and stride are congruent. Its tokens are
/// `shape:stride`, with each leaf as it was written.
///
/// ```
/// use quote::quote;
/// use strida::LayoutSyntax;
///
/// let rows: LayoutSyntax = syn::parse2(quote!((n, 8):(8, 1)))?;
/// assert!(rows.shape().leaves().map(|leaf| leaf.value()).eq([None, Some(8)]));
/// assert!(rows.to_layout().is_err());
///
/// let value = rows.value_tokens(&quote!(::strida));
/// assert_eq!(value.to_string(), quote!(::strida::layout!((n, 8,):(8, 1,))).to_string());
/// # Ok::<(), syn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LayoutSyntax {
    pub(super) shape: DynTuple<LeafSyntax>,
    pub(super) stride: DynTuple<LeafSyntax>,
}

/// An extent or a stride of a [`LayoutSyntax`]. Its tokens are those that were written, but that
/// `_4` becomes `4`, and a fragment from `macro_rules!` gets the parentheses that keep it whole.
///
/// Like any expression, a leaf needs parentheses of its own as an operand: `(#leaf) * 2`.
#[derive(Clone, Debug)]
pub struct LeafSyntax {
    pub(super) tokens: TokenStream,
    pub(super) value: Option<isize>,
}

impl LeafSyntax {
    /// The number, if the leaf is a literal. A macro cannot know the value of anything else, not
    /// even of a constant in braces.
    pub fn value(&self) -> Option<isize> {
        self.value
    }

    pub(super) fn known(&self) -> syn::Result<isize> {
        self.value.ok_or_else(|| syn::Error::new_spanned(self, NOT_A_LITERAL))
    }
}

impl LayoutSyntax {
    /// The extents.
    pub fn shape(&self) -> &DynTuple<LeafSyntax> {
        &self.shape
    }

    /// The strides.
    pub fn stride(&self) -> &DynTuple<LeafSyntax> {
        &self.stride
    }

    /// The layout, or an error at the first leaf that is not a literal.
    pub fn to_layout(&self) -> syn::Result<DynLayout> {
        // The parser has refused negative extents.
        let (shape, stride) = (values(&self.shape, isize::unsigned_abs)?, values(&self.stride, |stride| stride)?);
        DynLayout::try_new(shape, stride).map_err(|error| syn::Error::new_spanned(self, error))
    }

    /// An expression for the typed layout. `path` names strida where the macro is used.
    pub fn value_tokens(&self, path: &impl ToTokens) -> TokenStream {
        quote!(#path::layout!(#self))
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

impl ToTokens for LayoutSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { shape, stride } = self;
        tokens.extend(quote!(#shape : #stride));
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
        tokens.extend(write_tuple(self, LeafSyntax::to_token_stream));
    }
}
