use strida::prelude::*;

fn count<L: IsLayout>(view: View<f32, L>) {
    view.tiles(shape!(2, 2));
}

fn main() {}
