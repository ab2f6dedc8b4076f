use strida::prelude::*;

fn main() {
    let source = Tensor::<f32, _>::new(row_major(shape!(64, 56)));
    let mut destination = Tensor::<f32, _>::new(row_major(shape!(64, 48)));
    destination.copy_from(&source);
}
