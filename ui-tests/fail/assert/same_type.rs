use strida::prelude::*;

assert_same_type!(layout!((2, 6):(1, 2)), layout!(12:1));

fn main() {}
