use tile_macro::{tiled, transposed};

#[tiled(layout = (8, width):(1, 8), tile = 2)]
struct RunTime;

#[tiled(layout = (8, (2, 4)):(1, (8, 16, 32)), tile = 2)]
struct NotCongruent;

#[tiled(layout = (8, 8), tile = 2)]
struct NoStride;

#[tiled(layout = (8, 8):(1 8), tile = 2)]
struct NoComma;

#[tiled(layout = 8:99999999999999999999, tile = 2)]
struct TooLarge;

fn main() {
    transposed!(cute, (4, n):(1, (4, 8)));
}
