use strida::prelude::*;

assert_vectorizable!(layout!((4, 8):(8, 1)), 4);

fn main() {}
