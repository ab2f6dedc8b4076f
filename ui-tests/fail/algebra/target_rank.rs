use strida::prelude::*;

fn main() {
    layout!((2, 2, 2):(1, 2, 4)).tile_to_shape(shape!(8, 8));
}
