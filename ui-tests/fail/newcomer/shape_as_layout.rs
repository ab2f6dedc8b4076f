use strida::prelude::*;

fn main() {
    let _ = View::new(&[0; 32], shape!(4, 8));
}
