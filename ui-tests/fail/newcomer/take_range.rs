use strida::prelude::*;

fn main() {
    layout!((2, 3, 5):(1, 2, 6)).take(1..3);
}
