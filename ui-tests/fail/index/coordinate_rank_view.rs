use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], layout!((4, 8):(1, 4))).unwrap();
    let _ = view[(1, 2, 3)];
}
