use strida::prelude::*;

assert_fits!(layout!((32, 32):(33, 1)), 1024);

fn main() {}
