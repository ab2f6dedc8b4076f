use strida::prelude::*;

assert_same_function!(layout!(56:1), layout!(48:1));

fn main() {}
