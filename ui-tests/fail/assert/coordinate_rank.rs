use strida::prelude::*;

const _: isize = layout!((4, 8):(8, 1)).const_offset_at([1, 2, 3]);

fn main() {}
