//! A layout or a shape as it was written, with its spans and its run-time leaves.

use super::emit::write_tuple;
use super::leaf::{LeafSyntax, values};
use crate::dynamic::{DynLayout, DynTuple};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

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

    /// The type of [`value_tokens`](Self::value_tokens). A macro cannot see the type of a run-time
    /// leaf: it is taken for a `usize`, or after a minus sign for an `isize`.
    pub fn type_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let [shape, stride] = [&self.shape, &self.stride].map(|tree| write_tuple(tree, LeafSyntax::as_type));
        quote!(#path::Layout![#shape : #stride])
    }
}

impl ToTokens for LayoutSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { shape, stride } = self;
        tokens.extend(quote!(#shape : #stride));
    }
}

/// An extent, or a tuple of shapes, with leaves as in a [`LayoutSyntax`].
///
/// ```
/// use quote::quote;
/// use strida::tokens::ShapeSyntax;
///
/// let shape: ShapeSyntax = syn::parse2(quote!(({ROWS}, n)))?;
/// assert_eq!(shape.type_tokens(&quote!(strida)).to_string(), quote!(strida::Shape![({ROWS}, usize,)]).to_string());
/// # Ok::<(), syn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShapeSyntax(pub(super) DynTuple<LeafSyntax>);

impl ShapeSyntax {
    /// The extents.
    pub fn extents(&self) -> &DynTuple<LeafSyntax> {
        &self.0
    }

    /// The shape, or an error at the first leaf that is not a literal.
    pub fn to_shape(&self) -> syn::Result<DynTuple<usize>> {
        // The parser has refused negative extents.
        values(&self.0, isize::unsigned_abs)
    }

    /// An expression for the typed shape. `path` names strida where the macro is used.
    pub fn value_tokens(&self, path: &impl ToTokens) -> TokenStream {
        quote!(#path::shape!(#self))
    }

    /// The type of [`value_tokens`](Self::value_tokens), in which a run-time leaf is a `usize`.
    pub fn type_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let shape = write_tuple(&self.0, LeafSyntax::as_type);
        quote!(#path::Shape![#shape])
    }
}

impl ToTokens for ShapeSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}
