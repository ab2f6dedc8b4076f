use strida::prelude::*;

fn main() {
    layout!((4, 8):(1, 4)).select(shape!(0, 2));
}
