use strida::prelude::*;

fn main() {
    let _ = ViewMut::new(&mut [0; 4], layout!((2, 2):(1, 1)));
}
