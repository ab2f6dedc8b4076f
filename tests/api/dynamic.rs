//! The signatures of the heap algebra, pictures and tokens.

use static_assertions::assert_impl_all;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::str::FromStr;
use strida::picture::{Picture, PictureError};
use strida::prelude::*;

type L = DynLayout;
type Extents = DynTuple<usize>;

assert_impl_all!(DynLayout: Clone, Eq, Hash, Debug, Display, FromStr, Send, Sync, LayoutChecks, From<Layout![4:1]>);
assert_impl_all!(DynTiler: Clone, Eq, Hash, Debug, Display, FromStr, Send, Sync, From<DynLayout>);
assert_impl_all!(DynSwizzle: Copy, Eq, Hash, Debug, Display, FromStr, Send, Sync);
assert_impl_all!(DynSwizzled: Clone, Eq, Hash, Debug, Display, FromStr, Send, Sync);
assert_impl_all!(Extents: Clone, Eq, Hash, Debug, Display, FromStr, Send, Sync, From<(usize, (usize, usize))>);
assert_impl_all!(Layout![4:1]: TryFrom<DynLayout>, TryFrom<&'static DynLayout>);
assert_impl_all!(ParseError: Clone, Eq, std::error::Error, Send, Sync);
assert_impl_all!(PictureError: Clone, Eq, std::error::Error, Send, Sync);

#[test]
fn layouts() {
    pin_twins! { L, Extents;
        new / try_new(DynTuple<isize>) -> L;
        row_major / try_row_major() -> L;
        col_major / try_col_major() -> L;
        ordered / try_ordered(Extents) -> L;
    }
    pin_twins!(L, &[usize]; from_slices / try_from_slices(&[isize]) -> L;);
    pin_twins!(L, Vec<L>; join / try_join() -> L;);
    pin_twins! { L, &L;
        offset / try_offset(Extents) -> isize;
        index / try_index(Extents) -> usize;
        slice / try_slice(DynTuple<Option<usize>>) -> (L, isize);
        mode / try_mode(usize) -> L;
        select / try_select(&[usize]) -> L;
        take / try_take(Range<usize>) -> L;
        group / try_group(Range<usize>) -> L;
        append / try_append(L) -> L;
        prepend / try_prepend(L) -> L;
        concat / try_concat(L) -> L;
        coalesce_by / try_coalesce_by(DynTiler) -> L;
        compose / try_compose(DynTiler) -> L;
        complement / try_complement() -> L;
        complement_in / try_complement_in(Extents) -> L;
        logical_divide / try_logical_divide(DynTiler) -> L;
        zipped_divide / try_zipped_divide(DynTiler) -> L;
        tiled_divide / try_tiled_divide(DynTiler) -> L;
        flat_divide / try_flat_divide(DynTiler) -> L;
        logical_product / try_logical_product(DynTiler) -> L;
        zipped_product / try_zipped_product(DynTiler) -> L;
        tiled_product / try_tiled_product(DynTiler) -> L;
        flat_product / try_flat_product(DynTiler) -> L;
        blocked_product / try_blocked_product(L) -> L;
        raked_product / try_raked_product(L) -> L;
        tile_to_shape / try_tile_to_shape(Extents) -> L;
        left_inverse / try_left_inverse() -> L;
        upcast / try_upcast(usize) -> L;
        downcast / try_downcast(usize) -> L;
    }
    let _: [fn(&L) -> usize; 4] = [L::size, L::cosize, L::rank, L::depth];
    let _: [fn(&L) -> L; 7] =
        [L::flatten, L::coalesce, L::filter_zeros, L::filter, L::nullspace, L::right_inverse, L::compact_like];
    pin! {
        L::shape: fn(&L) -> Extents;
        L::stride: fn(&L) -> DynTuple<isize>;
        L::max_common_layout: fn(&L, L) -> L;
        L::max_common_vector: fn(&L, L) -> usize;
        DynTiler::overhang: fn(DynTiler) -> DynTiler;
        ParseError::line: fn(&ParseError) -> usize;
        ParseError::column: fn(&ParseError) -> usize;
    }
}

#[test]
fn shapes() {
    pin_twins! { Extents, &Extents;
        index_of / try_index_of(Extents) -> usize;
        coord_of / try_coord_of(Extents) -> Extents;
        ceil_div / try_ceil_div(Extents) -> Extents;
        shape_div / try_shape_div(Extents) -> Extents;
    }
    let _: [fn(&Extents) -> usize; 3] = [Extents::size, Extents::rank, Extents::depth];
    let _: [fn(&Extents, &Extents) -> bool; 2] = [Extents::congruent, Extents::compatible];
    pin! {
        DynTuple::Leaf: fn(usize) -> Extents;
        DynTuple::Tuple: fn(Vec<Extents>) -> Extents;
        Extents::modes: fn(&Extents) -> &[Extents];
        Extents::product_each: fn(&Extents) -> Extents;
        Extents::inner_product: fn(&Extents, &DynTuple<isize>) -> isize;
    }
}

#[test]
fn swizzles() {
    pin_twins!(DynSwizzle, u32; new / try_new(u32, i32) -> DynSwizzle;);
    pin_twins! { DynSwizzled, &DynSwizzled;
        slice / try_slice(DynTuple<Option<usize>>) -> DynSwizzled;
        compose / try_compose(DynTiler) -> DynSwizzled;
        logical_divide / try_logical_divide(DynTiler) -> DynSwizzled;
        zipped_divide / try_zipped_divide(DynTiler) -> DynSwizzled;
        tiled_divide / try_tiled_divide(DynTiler) -> DynSwizzled;
        flat_divide / try_flat_divide(DynTiler) -> DynSwizzled;
        tile_to_shape / try_tile_to_shape(Extents) -> DynSwizzled;
    }
    pin! {
        DynSwizzle::apply: fn(DynSwizzle, usize) -> usize;
        L::swizzled: fn(&L, DynSwizzle) -> DynSwizzled;
        DynSwizzled::plain: fn(&DynSwizzled) -> &L;
        DynSwizzled::offset: fn(&DynSwizzled, Extents) -> isize;
    }
}

#[test]
fn pictures() {
    pin! {
        Picture::offsets: fn(L) -> Result<Picture, PictureError>;
        Picture::tiles: fn(L, DynTiler) -> Result<Picture, PictureError>;
        Picture::threads: fn(L, Extents) -> Result<Picture, PictureError>;
        Picture::banks: fn(L, DynSwizzle, usize) -> Result<Picture, PictureError>;
        Picture::title: fn(Picture, &str) -> Picture;
        Picture::svg: fn(&Picture) -> String;
        Picture::latex: fn(&Picture) -> String;
    }
}

#[cfg(feature = "tokens")]
#[test]
fn tokens() {
    use proc_macro2::TokenStream;
    assert_impl_all!(DynLayout: syn::parse::Parse);
    assert_impl_all!(DynTiler: syn::parse::Parse);
    assert_impl_all!(LayoutSyntax: syn::parse::Parse, quote::ToTokens);
    pin! {
        L::from_tokens: fn(TokenStream) -> syn::Result<L>;
        L::type_tokens: fn(&L, &syn::Path) -> TokenStream;
        L::value_tokens: fn(&L, &syn::Path) -> TokenStream;
        L::offset_tokens: fn(&L, &[TokenStream]) -> TokenStream;
        LayoutSyntax::shape: fn(&LayoutSyntax) -> &DynTuple<LeafSyntax>;
        LayoutSyntax::stride: fn(&LayoutSyntax) -> &DynTuple<LeafSyntax>;
        LayoutSyntax::to_layout: fn(&LayoutSyntax) -> syn::Result<L>;
        LayoutSyntax::value_tokens: fn(&LayoutSyntax, &syn::Path) -> TokenStream;
        LeafSyntax::value: fn(&LeafSyntax) -> Option<isize>;
    }
}
