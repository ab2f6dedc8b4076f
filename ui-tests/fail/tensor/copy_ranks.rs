use strida::prelude::*;

fn main() {
    let source = View::new(&[0; 32], layout!(32:1)).unwrap();
    Tensor::<i32, _>::new(row_major(shape!(4, 8))).copy_from(source);
}
