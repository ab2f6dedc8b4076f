use strida::prelude::*;

fn clear<L: IsLayout>(data: &mut [f32], layout: L) {
    ViewMut::new(data, layout).unwrap().fill(0.0);
}

fn main() {
    clear(&mut [1.0; 8], layout!(8:1));
}
