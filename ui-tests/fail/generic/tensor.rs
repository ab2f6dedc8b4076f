use strida::prelude::*;

fn scratch<L: IsLayout>(layout: L) {
    Tensor::<f32, _>::new(layout);
}

fn main() {
    scratch(layout!(8:1));
}
