use strida::prelude::*;

fn main() {
    View::new(&[0; 60], layout!((6, 10):(1, 6))).unwrap().partition(layout!((2, 4):(1, 2)), 0);
}
