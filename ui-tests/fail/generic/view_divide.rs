use strida::prelude::*;

fn halves<L: IsLayout>(view: View<f32, L>) {
    view.logical_divide(shape!(2));
}

fn main() {
    halves(View::new(&[0.0; 8], layout!(8:1)).unwrap());
}
