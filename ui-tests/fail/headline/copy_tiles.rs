use strida::prelude::*;

type Tile = Shape![8, 8];

fn copy<A: TileBy<Tile>, B: TileBy<Tile>>(mut to: ViewMut<f32, A>, from: View<f32, B>) {
    to.tile_mut(shape!(8, 8), 0).copy_from(from.tile(shape!(8, 8), 0));
}

fn main() {}
