use strida::prelude::*;

fn main() {
    View::new(&[0; 32], layout!((4, 8):(1, 4))).unwrap().select(shape!(1, 1));
}
