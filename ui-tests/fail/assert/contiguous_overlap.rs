use strida::prelude::*;

assert_contiguous!(layout!((4, 8):(4, 1)));

fn main() {}
