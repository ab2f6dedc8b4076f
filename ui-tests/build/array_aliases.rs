use strida::prelude::*;

fn main() {
    ViewMut::from_array(&mut [0; 40], layout!((4, 2, 2):(5, 7, 17)));
}
