use strida::prelude::*;

fn main() {
    layout!((4, 8):(1, 4)).offset((1, 2, 3));
}
