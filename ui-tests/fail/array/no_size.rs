use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 24], row_major(shape!(4, 6))).unwrap();
    strida::rearrange!(view, t (h d) -> h t d).to_c_order();
}
