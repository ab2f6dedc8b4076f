//! `#[tiled]`: a divide at expansion time, or by the compiler where the tiler names a constant.

use cute::tokens::TilerSyntax;
use cute::{DynLayout, DynTiler};
use proc_macro2::TokenStream;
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
    tiler: TilerSyntax,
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
        let tiler = input.parse()?;
        let mut strida = None;
        if input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            input.parse::<Token![crate]>()?;
            input.parse::<Token![=]>()?;
            strida = Some(input.parse()?);
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(Self { layout, tiler, strida })
    }
}

impl Arguments {
    /// The layout `(element, tile)`. A refusal points at the tiler.
    fn divide(&self, tiler: &DynTiler) -> Result<DynLayout> {
        let refuse = |message: String| Error::new_spanned(&self.tiler, message);
        let tiles = self.layout.try_zipped_divide(tiler).map_err(|error| refuse(error.to_string()))?;
        if tiles.size() == 0 || tiles.size() != self.layout.size() {
            return Err(refuse("cannot unroll: the layout is empty, or a tile overhangs it".into()));
        }
        match tiles.mode(0).size() {
            ..=MAX_TILE_SIZE => Ok(tiles),
            size => Err(refuse(format!("cannot unroll a tile of {size} elements: the most is {MAX_TILE_SIZE}"))),
        }
    }
}

/// The parts of the generated functions that depend on who divides the layout.
struct Parts {
    tile_size: TokenStream,
    tile_count: TokenStream,
    /// The type of the layout `(element, tile)`, if strida is at hand.
    tiles_type: Option<TokenStream>,
    offset: TokenStream,
    read: TokenStream,
    write: TokenStream,
}

/// A line of plain arithmetic for each element of a tile.
fn unrolled(arguments: &Arguments, tiler: &DynTiler) -> Result<Parts> {
    let tiles = arguments.divide(tiler)?;
    let (within, starts) = (tiles.mode(0), tiles.mode(1));
    let (tile_size, tile_count) = (within.size(), starts.size());

    // With a negative stride, offset 0 is not the start of the buffer.
    let origin = arguments.layout.index(0);
    let start = starts.offset_tokens(&[quote!(tile)]);
    let locate = quote!(let start = #origin.wrapping_add_signed(#start););
    let places: Vec<_> = within.offsets().map(|offset| quote!(buffer[start.wrapping_add_signed(#offset)])).collect();
    let elements = 0..tile_size;
    Ok(Parts {
        tile_size: quote!(#tile_size),
        tile_count: quote!(#tile_count),
        tiles_type: arguments.strida.as_ref().map(|strida| tiles.type_tokens(strida)),
        offset: tiles.offset_tokens(&[quote!(element), quote!(tile)]),
        read: quote!(#locate [#(#places),*]),
        write: quote!(#locate #(#places = elements[#elements];)*),
    })
}

/// Typed code, for a tiler whose numbers only the compiler knows.
fn typed(arguments: &Arguments, strida: &Path) -> Parts {
    let (layout, tiler) = (arguments.layout.type_tokens(strida), arguments.tiler.type_tokens(strida));
    let tiles = quote!(#strida::ZippedDivided<#layout, #tiler>);
    let size_of_mode = |mode: usize| quote!(<#strida::ModeOf<#tiles, #mode> as #strida::StaticLayout>::SIZE);
    let (size, tile_count) = (arguments.layout.size(), size_of_mode(1));
    Parts {
        tile_size: size_of_mode(0),
        tile_count: quote!({
            ::core::assert!(<#tiles as #strida::StaticLayout>::SIZE == #size, "a tile overhangs the layout");
            #tile_count
        }),
        offset: quote!(Self::TILES.const_offset_at([element, tile])),
        read: quote!(::core::array::from_fn(|element| buffer[Self::TILES.index((element, tile))])),
        write: quote! {
            for (element, value) in elements.into_iter().enumerate() {
                buffer[Self::TILES.index((element, tile))] = value;
            }
        },
        tiles_type: Some(tiles),
    }
}

pub fn expand(arguments: &Arguments, item: &ItemStruct) -> Result<TokenStream> {
    let Parts { tile_size, tile_count, tiles_type, offset, read, write } =
        match (arguments.tiler.to_tiler(), &arguments.strida) {
            (Ok(tiler), _) => unrolled(arguments, &tiler)?,
            (Err(_), Some(strida)) => typed(arguments, strida),
            (Err(error), None) => return Err(error),
        };
    let tiles = tiles_type.map(|tiles_type| {
        quote! {
            /// The layout `(element, tile)`.
            pub const TILES: #tiles_type = <#tiles_type>::constant();
        }
    });
    let len = arguments.layout.cosize();
    let check = quote!(::core::assert!(tile < Self::TILE_COUNT, "there is no such tile"););

    let (name, (generics, parameters, bounds)) = (&item.ident, item.generics.split_for_impl());
    Ok(quote! {
        impl #generics #name #parameters #bounds {
            /// The elements in a buffer.
            pub const LEN: usize = #len;
            /// The tiles in a buffer.
            pub const TILE_COUNT: usize = #tile_count;
            #tiles

            /// The offset of an element of a tile.
            pub const fn offset(element: usize, tile: usize) -> isize {
                #offset
            }

            /// The elements of a tile, first mode fastest.
            pub fn read<Element: ::core::marker::Copy>(buffer: &[Element; #len], tile: usize) -> [Element; #tile_size] {
                #check
                #read
            }

            /// Replaces the elements of a tile.
            pub fn write<Element: ::core::marker::Copy>(buffer: &mut [Element; #len], tile: usize, elements: [Element; #tile_size]) {
                #check
                #write
            }
        }
    })
}
