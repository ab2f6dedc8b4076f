//! `#[tiled]`: a divide at expansion time.

use cute::{DynLayout, DynTiler};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, ItemStruct, Path, Result, Token};

/// Each element of a tile becomes a line of code.
const MAX_TILE_SIZE: usize = 1024;

mod keyword {
    syn::custom_keyword!(layout);
    syn::custom_keyword!(tile);
}

/// `layout = LAYOUT, tile = TILER`, and perhaps `, crate = PATH`.
pub struct Arguments {
    layout: DynLayout,
    tiler: DynTiler,
    tiler_span: Span,
    strida: Option<Path>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        input.parse::<keyword::layout>()?;
        input.parse::<Token![=]>()?;
        let layout = input.parse()?;
        input.parse::<Token![,]>()?;
        input.parse::<keyword::tile>()?;
        input.parse::<Token![=]>()?;
        let (tiler_span, tiler) = (input.span(), input.parse()?);
        let mut strida = None;
        if input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            input.parse::<Token![crate]>()?;
            input.parse::<Token![=]>()?;
            strida = Some(input.parse()?);
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(Self { layout, tiler, tiler_span, strida })
    }
}

impl Arguments {
    /// The layout `(element, tile)`. A refusal points at the tiler.
    fn divide(&self) -> Result<DynLayout> {
        let refuse = |message: String| Error::new(self.tiler_span, message);
        let tiles = self.layout.try_zipped_divide(&self.tiler).map_err(|error| refuse(error.to_string()))?;
        if tiles.size() == 0 || tiles.size() != self.layout.size() {
            return Err(refuse("cannot unroll: the layout is empty, or a tile overhangs it".into()));
        }
        match tiles.mode(0).size() {
            ..=MAX_TILE_SIZE => Ok(tiles),
            size => Err(refuse(format!("cannot unroll a tile of {size} elements: the most is {MAX_TILE_SIZE}"))),
        }
    }
}

pub fn expand(arguments: &Arguments, item: &ItemStruct) -> Result<TokenStream> {
    let tiles = arguments.divide()?;
    let (within, starts) = (tiles.mode(0), tiles.mode(1));
    let (len, tile_size, tile_count) = (arguments.layout.cosize(), within.size(), starts.size());

    // With a negative stride, offset 0 is not the start of the buffer.
    let origin = arguments.layout.index(0);
    let start = starts.offset_tokens(&[quote!(tile)]);
    let locate = quote! {
        ::core::assert!(tile < #tile_count, "there is no such tile");
        let start = #origin.wrapping_add_signed(#start);
    };
    let places: Vec<_> = within.offsets().map(|offset| quote!(buffer[start.wrapping_add_signed(#offset)])).collect();
    let elements = 0..tile_size;
    let offset = tiles.offset_tokens(&[quote!(element), quote!(tile)]);

    let typed = arguments.strida.as_ref().map(|strida| {
        let (tiles_type, tiles_value) = (tiles.type_tokens(strida), tiles.value_tokens(strida));
        quote! {
            /// The layout `(element, tile)`.
            pub const TILES: #tiles_type = #tiles_value;
        }
    });

    let (name, (generics, parameters, bounds)) = (&item.ident, item.generics.split_for_impl());
    Ok(quote! {
        impl #generics #name #parameters #bounds {
            /// The elements in a buffer.
            pub const LEN: usize = #len;
            /// The tiles in a buffer.
            pub const TILE_COUNT: usize = #tile_count;
            #typed

            /// The offset of an element of a tile.
            pub const fn offset(element: usize, tile: usize) -> isize {
                #offset
            }

            /// The elements of a tile, first mode fastest.
            pub fn read<Element: ::core::marker::Copy>(buffer: &[Element; #len], tile: usize) -> [Element; #tile_size] {
                #locate
                [#(#places),*]
            }

            /// Replaces the elements of a tile.
            pub fn write<Element: ::core::marker::Copy>(buffer: &mut [Element; #len], tile: usize, elements: [Element; #tile_size]) {
                #locate
                #(#places = elements[#elements];)*
            }
        }
    })
}
