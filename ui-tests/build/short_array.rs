use strida::prelude::*;

fn main() {
    View::from_array(&[0; 48], layout!((4, 8):(16, 1)));
}
