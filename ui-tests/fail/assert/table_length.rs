use strida::prelude::*;

const TABLE: [isize; 30] = layout!((4, 8):(8, 1)).offset_table();

fn main() {
    let _ = TABLE;
}
