use strida::prelude::*;

fn main() {
    flatten(vec![layout!((2, 6):(1, 2))]);
}
