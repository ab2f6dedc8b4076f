use strida::prelude::*;

assert_vectorizable!(layout!(10:1), 4);

fn main() {}
