use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 64], layout!((4, 8):(1, 8))).unwrap();
    let _: &[i32; 32] = view.as_array();
}
