use strida::prelude::*;

fn square<L: TileBy<Shape![8, 8]>>(mut c: ViewMut<f32, L>, a: View<f32, L>) {
    let tile = a.tile(shape!(8, 8), 0);
    c.tile_mut(shape!(8, 8), 0).gemm(tile, tile);
}

fn main() {}
