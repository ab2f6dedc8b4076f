use strida::prelude::*;

fn main() {
    layout!((4, 4):(1, 2)).logical_product(layout!(2:1));
}
