use strida::prelude::*;

fn main() {
    let view = View::new(&[0; 24], row_major(shape!(4, 6))).unwrap();
    let turned = strida::rearrange!(view, rows columns -> columns);
    turned.sum();
}
