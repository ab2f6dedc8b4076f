use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], row_major(shape!(4, 8)));
    view.to_vec();
}
