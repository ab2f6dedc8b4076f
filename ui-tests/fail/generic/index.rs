use strida::prelude::*;

fn corner<L: IsLayout>(layout: L) -> isize {
    layout.offset((1, 1))
}

fn main() {
    corner(layout!((4, 8):(1, 4)));
}
