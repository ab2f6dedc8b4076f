use strida::prelude::*;

fn main() {
    let mut t = Tensor::<f32, _>::new(layout!(4:1));
    t.copy_from(&Tensor::<f64, _>::new(layout!(4:1)));
}
