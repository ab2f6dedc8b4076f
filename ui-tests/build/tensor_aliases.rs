use strida::prelude::*;

fn main() {
    let _ = Tensor::<u8, _>::new(layout!((4, 2, 2):(5, 7, 17)));
}
