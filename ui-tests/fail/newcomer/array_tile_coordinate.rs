use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], layout!((4, 8):(8, 1))).unwrap();
    view.tile(shape!(2, 2), [0, 0]);
}
