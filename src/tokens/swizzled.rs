//! A swizzled layout as it was written.

use super::leaf::LeafSyntax;
use super::syntax::LayoutSyntax;
use crate::dynamic::{DynSwizzle, DynSwizzled};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// `Sw<3,0,3> o LAYOUT`, or as it is printed, `Sw<3,0,3> o _0 o LAYOUT`. Each of the swizzle's
/// numbers is a literal or a constant in braces, and the rest is a [`LayoutSyntax`].
///
/// ```
/// use quote::quote;
/// use strida::tokens::SwizzledSyntax;
///
/// let tile: SwizzledSyntax = syn::parse2(quote!(Sw<3,0,3> o (8, 8):(8, 1)))?;
/// assert_eq!(tile.to_swizzled()?.offset((1, 0)), 9);
/// # Ok::<(), syn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SwizzledSyntax {
    pub(super) numbers: [LeafSyntax; 3],
    pub(super) plain: LayoutSyntax,
    /// `Sw<…>`.
    pub(super) swizzle: TokenStream,
}

impl SwizzledSyntax {
    /// The swizzle's count of bits, its base and its shift.
    pub fn numbers(&self) -> &[LeafSyntax; 3] {
        &self.numbers
    }

    /// The layout under the swizzle.
    pub fn plain(&self) -> &LayoutSyntax {
        &self.plain
    }

    /// The swizzled layout, or an error at the first leaf that is not a literal.
    pub fn to_swizzled(&self) -> syn::Result<DynSwizzled> {
        // A swizzle refuses a number long before the limit. The parser has refused a negative count or base.
        let narrow = |leaf: &LeafSyntax| leaf.known().map(|n| n.clamp(i16::MIN.into(), i16::MAX.into()) as i32);
        let [bits, base, shift] = &self.numbers;
        let swizzle = DynSwizzle::try_new(narrow(bits)?.unsigned_abs(), narrow(base)?.unsigned_abs(), narrow(shift)?);
        let swizzle = swizzle.map_err(|error| syn::Error::new_spanned(&self.swizzle, error))?;
        Ok(self.plain.to_layout()?.swizzled(swizzle))
    }

    /// An expression for the typed layout. `path` names strida where the macro is used.
    pub fn value_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let (plain, numbers) = (self.plain.value_tokens(path), &self.numbers);
        quote!(#plain.swizzled(#path::swizzle!(#(#numbers),*)))
    }

    /// The type of [`value_tokens`](Self::value_tokens), on the terms of [`LayoutSyntax::type_tokens`].
    pub fn type_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let (plain, numbers) = (self.plain.type_tokens(path), &self.numbers);
        quote!(#path::Swizzled<#path::Swizzle<#(#path::Shape![#numbers]),*>, #plain>)
    }
}

impl ToTokens for SwizzledSyntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { swizzle, plain, .. } = self;
        tokens.extend(quote!(#swizzle o #plain));
    }
}
