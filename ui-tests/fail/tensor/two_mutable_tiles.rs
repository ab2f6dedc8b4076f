use strida::prelude::*;

fn main() {
    let mut tensor = Tensor::<f32, _>::new(layout!(8:1));
    let mut first = tensor.tile_mut(shape!(4), 0);
    let second = tensor.tile_mut(shape!(4), 1);
    first.copy_from(&second);
}
