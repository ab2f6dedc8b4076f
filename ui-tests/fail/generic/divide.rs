use strida::prelude::*;

fn halves<L: IsLayout>(layout: L) {
    layout.logical_divide(shape!(2));
}

fn main() {
    halves(layout!(8:1));
}
