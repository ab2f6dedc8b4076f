use strida::prelude::*;

const N: usize = 8;
assert_contiguous!(layout!((4, N):(1, 4)));

fn main() {}
