use strida::prelude::*;

fn tiles<T: Tiler>(tiler: T) {
    layout!(8:1).logical_divide(tiler);
}

fn main() {
    tiles(shape!(4));
}
