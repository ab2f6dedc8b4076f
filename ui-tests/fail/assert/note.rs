use strida::prelude::*;

assert_no_bank_conflict!(layout!(32:32), threads = layout!(32:1), element_bytes = 4, "pad the rows");

fn main() {}
