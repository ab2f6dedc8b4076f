use tile_macro::tiled;

#[tiled(layout = (50257, 768):(768, 1), tile = (64, 64))]
struct Ragged;

#[tiled(layout = 10:1, tile = overhang(4))]
struct Overhanging;

#[tiled(layout = (64, 64):(64, 1), tile = (64, 64))]
struct TooLong;

fn main() {}
