use strida::prelude::*;

fn main() {
    row_major([4_usize, 8]);
}
