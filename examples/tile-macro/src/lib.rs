//! Proc macros that compute with layouts while they expand.

mod tiled;
mod transposed;
mod typed;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Divides a layout into tiles, and gives a struct unrolled functions that read and write one.
///
/// | Item | Meaning |
/// |---|---|
/// | `LEN`, `TILE_COUNT` | the elements in a buffer, and the tiles |
/// | `read(&buffer, tile)` | the tile's elements as an array, first mode fastest |
/// | `write(&mut buffer, tile, elements)` | the reverse |
/// | `offset(element, tile)` | the offset of one element |
/// | `TILES` | the typed layout `(element, tile)`, if `crate = path` names strida |
///
/// Only `TILES` needs strida at run time. A tiler may also name a constant, as in `({ROWS}, 2)`. The
/// macro cannot know its value, so it then needs `crate = path`, and writes loops over `TILES`.
///
/// ```
/// #[tile_macro::tiled(layout = (4, 4):(4, 1), tile = (2, 2))]
/// struct Board;
///
/// let cells: [usize; Board::LEN] = std::array::from_fn(|k| k);
/// assert_eq!(Board::read(&cells, 1), [8, 12, 9, 13]);
/// ```
#[proc_macro_attribute]
pub fn tiled(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as syn::ItemStruct);
    let added = syn::parse(arguments).and_then(|arguments| tiled::expand(&arguments, &item));
    // The struct stays even after an error, which would otherwise cause one more at each use.
    let added = added.unwrap_or_else(syn::Error::into_compile_error);
    quote::quote!(#item #added).into()
}

/// A typed layout with its modes in reverse order. Its leaves may be run-time.
///
/// ```
/// let width = 6;
/// let columns = tile_macro::transposed!(cute, (4, width):(width, 1));
/// assert_eq!(columns.to_string(), "(6,_4):(_1,6)");
/// ```
#[proc_macro]
pub fn transposed(input: TokenStream) -> TokenStream {
    parse_macro_input!(input with transposed::expand).into()
}

/// A `shape`, a `layout`, a `tiler` or a `swizzled` layout as a typed value, which is checked against
/// the type that the macro writes for it.
///
/// ```
/// const ROWS: usize = 4;
/// let tiler = tile_macro::typed!(cute, tiler <{ROWS}, _>);
/// assert_eq!(tiler, (cute::shape!(4), ..));
/// ```
#[proc_macro]
pub fn typed(input: TokenStream) -> TokenStream {
    parse_macro_input!(input with typed::expand).into()
}
