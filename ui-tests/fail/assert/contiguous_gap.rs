use strida::prelude::*;

assert_contiguous!(layout!((4, 8):(16, 1)));

fn main() {}
