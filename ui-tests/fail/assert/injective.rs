use strida::prelude::*;

assert_injective!(layout!((4, (3, 2)):(2, (-3, 100))));

fn main() {}
