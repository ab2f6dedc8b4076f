use strida::prelude::*;

fn main() {
    let _ = ViewMut::new(&mut [0; 32], (4, 8));
}
