use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 24], row_major(shape!(4, 6))).unwrap();
    strida::rearrange!(strida::rearrange!(view, a b -> (b a)), (x y) -> y x, y = 6);
}
