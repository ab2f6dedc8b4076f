use strida::prelude::*;

fn main() {
    ordered(shape!(4, 8), shape!(0, 1, 2));
}
