use strida::prelude::*;

fn rows<L: IsLayout>(layout: L) -> usize {
    layout.mode::<0>().size()
}

fn main() {}
