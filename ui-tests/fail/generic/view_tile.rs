use strida::prelude::*;

fn corner<L: IsLayout>(view: View<f32, L>) {
    view.tile(shape!(2, 2), (0, 0));
}

fn main() {}
