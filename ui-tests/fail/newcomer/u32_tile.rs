use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 32], row_major((4, 8))).unwrap();
    view.tile((2_u32, 2_u32), (0, 0));
}
