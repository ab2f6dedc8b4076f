//! Shapes, tilers and swizzled layouts as a proc macro reads them.
#![cfg(feature = "tokens")]

use proc_macro2::TokenStream;
use strida::prelude::*;
use strida::tokens::{LeafKind, ShapeSyntax, SwizzledSyntax, TilerForm, TilerSyntax};

#[test]
fn reading_and_writing() {
    pin! {
        LeafSyntax::kind: fn(&LeafSyntax) -> LeafKind;
        ShapeSyntax::extents: fn(&ShapeSyntax) -> &DynTuple<LeafSyntax>;
        ShapeSyntax::to_shape: fn(&ShapeSyntax) -> syn::Result<DynTuple<usize>>;
        ShapeSyntax::value_tokens: fn(&ShapeSyntax, &TokenStream) -> TokenStream;
        ShapeSyntax::type_tokens: fn(&ShapeSyntax, &TokenStream) -> TokenStream;
        TilerSyntax::form: fn(&TilerSyntax) -> &TilerForm;
        TilerSyntax::to_tiler: fn(&TilerSyntax) -> syn::Result<DynTiler>;
        TilerSyntax::value_tokens: fn(&TilerSyntax, &TokenStream) -> TokenStream;
        TilerSyntax::type_tokens: fn(&TilerSyntax, &TokenStream) -> TokenStream;
        SwizzledSyntax::numbers: fn(&SwizzledSyntax) -> &[LeafSyntax; 3];
        SwizzledSyntax::plain: fn(&SwizzledSyntax) -> &LayoutSyntax;
        SwizzledSyntax::to_swizzled: fn(&SwizzledSyntax) -> syn::Result<DynSwizzled>;
        SwizzledSyntax::value_tokens: fn(&SwizzledSyntax, &TokenStream) -> TokenStream;
        SwizzledSyntax::type_tokens: fn(&SwizzledSyntax, &TokenStream) -> TokenStream;
        LeafKind::Literal: fn(isize) -> LeafKind;
        LeafKind::Constant: LeafKind;
        LeafKind::RunTime: LeafKind;
        TilerForm::Layout: fn(LayoutSyntax) -> TilerForm;
        TilerForm::Extent: fn(ShapeSyntax) -> TilerForm;
        TilerForm::Wildcard: TilerForm;
        TilerForm::ByMode: fn(Vec<TilerSyntax>) -> TilerForm;
        TilerForm::Overhanging: fn(Box<TilerSyntax>) -> TilerForm;
    }
}
