use strida::prelude::*;

fn main() {
    layout!((4, 2):(1, 6)).upcast(shape!(4));
}
