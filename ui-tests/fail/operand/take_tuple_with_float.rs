use strida::prelude::*;

fn main() {
    take((4_usize, 2.5_f64), shape!(0, 1));
}
