use strida::prelude::*;

fn main() {
    shape_div(shape!(6, 4), shape!(4));
}
