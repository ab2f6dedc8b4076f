use strida::prelude::*;

fn main() {
    let tensor = Tensor::<f32, _>::new(layout!((4, 8):(8, 1)));
    let _: &[f32; 30] = tensor.as_array();
}
