use strida::prelude::*;

fn main() {
    layout!((8, 8):(8, 1)).zipped_divide([2_usize, 2]);
}
