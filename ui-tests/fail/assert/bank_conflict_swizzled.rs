use strida::prelude::*;

assert_no_bank_conflict!(
    layout!((32, 64):(64, 1)).swizzled(swizzle!(2, 3, 3)),
    thread_values = layout!((32, 64):(1, 32)),
    element_bytes = 2,
    vector = 8,
);

fn main() {}
