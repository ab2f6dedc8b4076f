use strida::prelude::*;

assert_no_bank_conflict!(layout!((32, 32):(32, 1)), layout!(32:1), 4);

fn main() {}
