use strida::prelude::*;

assert_no_bank_conflict!(layout!((32, 4):(1, 32)), threads = layout!(32:1), element_bytes = 4, vector = 4);

fn main() {}
