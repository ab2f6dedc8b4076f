use strida::prelude::*;

fn main() {
    let mut dst = Tensor::<f32, _>::new(layout!((4, 8):(8, 1)));
    dst.map_from(Tensor::<u8, _>::new(layout!((8, 4):(4, 1))), f32::from);
}
