//! A layout as the tokens of a typed one.

use crate::dynamic::{DynLayout, DynTuple};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

/// The most modes that a native tuple of a shape has.
const MAX_RANK: usize = 12;

/// Needs the feature `tokens`.
impl DynLayout {
    /// The type of the all-static typed layout. `path` names strida where the macro is used, such
    /// as `::strida` or `::my_crate::__strida`.
    ///
    /// Past 12 modes, the last one holds the rest. The offset of each index stays the same.
    ///
    /// ```
    /// # use {quote::quote, strida::DynLayout};
    /// let tokens = DynLayout::new(4, -2).type_tokens(&quote!(::strida));
    /// assert_eq!(tokens.to_string(), quote!(::strida::Layout![4:-2]).to_string());
    /// ```
    pub fn type_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let notation = self.notation();
        quote!(#path::Layout![#notation])
    }

    /// A constant expression of the type [`type_tokens`](Self::type_tokens).
    ///
    /// ```
    /// # use {quote::quote, strida::DynLayout};
    /// let tokens = DynLayout::new(4, 2).value_tokens(&quote!(::strida));
    /// assert_eq!(tokens.to_string(), quote!(::strida::layout!(4:2)).to_string());
    /// ```
    pub fn value_tokens(&self, path: &impl ToTokens) -> TokenStream {
        let notation = self.notation();
        quote!(#path::layout!(#notation))
    }

    fn notation(&self) -> TokenStream {
        let shape = write_tuple(&self.shape(), |&extent| Literal::usize_unsuffixed(extent).into_token_stream());
        let stride = write_tuple(&self.stride(), |stride| {
            // The macros look for the sign as a token of its own.
            let (sign, step) =
                (stride.is_negative().then(|| quote!(-)), Literal::usize_unsuffixed(stride.unsigned_abs()));
            quote!(#sign #step)
        });
        quote!(#shape : #stride)
    }
}

pub(super) fn write_tuple<T>(tuple: &DynTuple<T>, leaf: fn(&T) -> TokenStream) -> TokenStream {
    match tuple {
        DynTuple::Leaf(value) => leaf(value),
        DynTuple::Tuple(modes) => write_modes(modes, leaf),
    }
}

fn write_modes<T>(modes: &[DynTuple<T>], leaf: fn(&T) -> TokenStream) -> TokenStream {
    let (front, rest) = modes.split_at(if modes.len() <= MAX_RANK { modes.len() } else { MAX_RANK - 1 });
    let front = front.iter().map(|mode| write_tuple(mode, leaf));
    let rest = (!rest.is_empty()).then(|| write_modes(rest, leaf));
    quote!((#(#front,)* #rest))
}
