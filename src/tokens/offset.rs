//! A layout as plain arithmetic.

use super::fragments::keep_whole;
use crate::dynamic::DynLayout;
use crate::error::{Cause, Verb};
use crate::flat::{self, FlatLeaf, Merge};
use alloc::vec;
use alloc::vec::Vec;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// Needs the feature `tokens`.
impl DynLayout {
    /// An `isize` expression for the [`offset`](Self::offset) of `coords`, which needs only `core`.
    ///
    /// `coords` are `usize` expressions: one for each top-level mode, or a single index. Any other
    /// count gives a `compile_error!`. Each is evaluated once, in order, and its range is not
    /// checked. The result is a constant expression if they are, and needs no parentheses.
    ///
    /// ```
    /// # use {quote::quote, strida::DynLayout};
    /// let offset = DynLayout::new((4, 8), (8, 1)).offset_tokens(&[quote!(row), quote!(column + 1)]);
    /// let element = quote!(data[#offset as usize]);
    /// assert!(syn::parse2::<syn::ExprIndex>(element).is_ok());
    /// ```
    pub fn offset_tokens(&self, coords: &[impl ToTokens]) -> TokenStream {
        let modes = match coords.len() {
            count if count == self.rank() => self.leaves_by_mode().collect(),
            1 => vec![self.leaves()],
            count => {
                let error = Cause::CoordinateRank.of(count, self.rank()).during(Verb::Index);
                return syn::Error::new_spanned(quote!(#(#coords)*), error).into_compile_error();
            }
        };
        let names: Vec<_> = (0..coords.len()).map(|k| format_ident!("__index{k}", span = Span::mixed_site())).collect();

        let mut sum = Sum::default();
        for (name, leaves) in names.iter().zip(modes) {
            sum.add_mode(name, flat::coalesce(&mut leaves.to_vec(), Merge::All, true));
        }

        let count = Literal::usize_unsuffixed(coords.len());
        let coords = coords.iter().map(|coord| keep_whole(coord.to_token_stream()));
        // A call binds tightly wherever it stands. A bare block would end a statement, and
        // parentheses would draw a warning.
        quote! {
            ::core::convert::identity::<::core::primitive::isize>({
                let [#(#names),*]: [::core::primitive::usize; #count] = [#(#coords),*];
                #sum
            })
        }
    }
}

/// The terms of an offset. It leaves out each `* 1`, `/ 1` and `* 0`, which lints would flag.
#[derive(Default)]
struct Sum {
    added: Vec<TokenStream>,
    subtracted: Vec<TokenStream>,
}

impl Sum {
    fn add_mode(&mut self, index: &Ident, leaves: &[FlatLeaf]) {
        let mut position = 1;
        for (k, leaf) in leaves.iter().enumerate() {
            // The last leaf has no end, and an empty one no digit.
            let is_last = k + 1 == leaves.len();
            if leaf.stride != 0 && (is_last || leaf.extent != 0) {
                let [divisor, extent, step] = [position, leaf.extent, leaf.step()].map(Literal::usize_unsuffixed);
                let digit = match (position, is_last) {
                    (1, true) => quote!(#index),
                    (1, false) => quote!((#index % #extent)),
                    (_, true) => quote!((#index / #divisor)),
                    (_, false) => quote!((#index / #divisor % #extent)),
                };
                let factor = (leaf.step() != 1).then(|| quote!(* #step));
                let terms = if leaf.stride > 0 { &mut self.added } else { &mut self.subtracted };
                terms.push(quote!(#digit as ::core::primitive::isize #factor));
            }
            position *= leaf.extent.max(1);
        }
    }
}

impl ToTokens for Sum {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { added, subtracted } = self;
        let zero = added.is_empty().then(|| quote!(0));
        tokens.extend(quote!(#zero #(#added)+* #(- #subtracted)*));
    }
}
