use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 24], row_major(shape!(4, 6))).unwrap();
    view.along(1).count();
}
