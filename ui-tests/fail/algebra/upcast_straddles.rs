use strida::prelude::*;

fn main() {
    layout!((3, 3):(1, 2)).upcast(shape!(4));
}
