use strida::prelude::*;

assert_contiguous!(shape!(4, 8));

fn main() {}
