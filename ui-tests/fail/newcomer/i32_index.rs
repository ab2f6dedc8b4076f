use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], row_major((4, 8))).unwrap();
    let i: i32 = 1;
    let _ = view[(i, 2)];
}
