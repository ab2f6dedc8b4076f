use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 24], row_major(shape!(4, 6))).unwrap();
    strida::rearrange!(view, a b c -> c b a).to_c_order();
}
