use strida::prelude::*;

fn main() {
    layout!((4, 8):(1, 4)).group(shape!(2, 1));
}
