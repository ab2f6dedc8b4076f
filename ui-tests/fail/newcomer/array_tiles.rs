use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], layout!((4, 8):(8, 1))).unwrap();
    for _ in view.tiles([2, 2]) {}
}
