use strida::prelude::*;

fn main() {
    filter_zeros(vec![4_usize, 0]);
}
