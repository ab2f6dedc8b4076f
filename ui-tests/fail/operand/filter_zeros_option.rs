use strida::prelude::*;

fn main() {
    filter_zeros(Some((4_usize, 0_usize)));
}
