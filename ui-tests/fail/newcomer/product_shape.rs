use strida::prelude::*;

fn main() {
    layout!((2, 2):(1, 2)).blocked_product(shape!(3, 4));
}
