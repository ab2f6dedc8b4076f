use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], row_major(shape!(4, 8))).unwrap();
    view.tile(shape!(2, 2), (0, 0, 0));
}
