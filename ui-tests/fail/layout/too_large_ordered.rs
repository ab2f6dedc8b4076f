use strida::prelude::*;

fn main() {
    ordered(shape!(4294967296, 4294967296), shape!(1, 0));
}
