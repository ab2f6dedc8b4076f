use strida::prelude::*;

fn main() {
    layout!((4, (2, 4)):(1, 4));
}
