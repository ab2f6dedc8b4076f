use strida::prelude::*;

fn main() {
    Tensor::<f32, _>::new(shape!(4, 8));
}
