use strida::prelude::*;

assert_same_function!(layout!((4, 8):(8, 1)), layout!((4, 8):(1, 4)));

fn main() {}
