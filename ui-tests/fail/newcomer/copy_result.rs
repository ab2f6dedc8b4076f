use strida::prelude::*;

fn main() {
    let mut t = Tensor::<f32, _>::new(layout!(4:1));
    t.copy_from(View::new(&[0.0_f32; 4], layout!(4:1)));
}
