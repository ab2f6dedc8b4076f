use strida::prelude::*;

fn main() {
    let source = Tensor::<f32, _>::new(row_major(shape!(4, 8)));
    Tensor::<f32, _>::new(row_major(shape!(4, 2))).reduce_from(&source, 0.0, |x| x, |a, b| a + b);
}
