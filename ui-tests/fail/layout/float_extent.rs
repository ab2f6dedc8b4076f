use strida::prelude::*;

fn main() {
    layout!((4, 2.5):(1, 4));
}
