use strida::prelude::*;

fn main() {
    ordered(shape!(4, 8), [1, 0]);
}
