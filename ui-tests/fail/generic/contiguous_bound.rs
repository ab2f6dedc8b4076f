use strida::prelude::*;

fn packed(_: impl Contiguous) {}

fn main() {
    packed(layout!((4, 8):(1, 8)));
}
