use strida::prelude::*;

fn main() {
    View::from_array(&[0; 16], layout!((4, 4):(4, 1))).tile(shape!(2, 2), (0, .., 0));
}
