use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], layout!((4, 8):(8, 1))).unwrap();
    view.select([1, 0]);
}
