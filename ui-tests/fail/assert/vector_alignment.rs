use strida::prelude::*;

assert_vectorizable!(layout!((8, 4):(1, 10)), 4);

fn main() {}
