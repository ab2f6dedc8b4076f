use strida::prelude::*;

assert_no_bank_conflict!(layout!((32, 32):(32, 1)), threads = layout!((32, 8):(1, 64)), element_bytes = 4);

fn main() {}
