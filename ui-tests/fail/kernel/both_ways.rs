use strida::prelude::*;

fn main() {
    layout!(2:2).logical_product(layout!((2, 2):(-1, 2)));
}
