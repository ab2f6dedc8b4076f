use strida::prelude::*;

fn mirror<L: IsLayout>(view: View<f32, L>) {
    view.flip::<0>();
}

fn main() {}
