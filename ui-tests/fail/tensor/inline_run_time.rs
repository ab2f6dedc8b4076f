use strida::prelude::*;

fn main() {
    let n = 8;
    Tensor::<f32, _>::new(layout!((4, n):(1, 4)));
}
