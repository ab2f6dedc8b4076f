use strida::prelude::*;

fn main() {
    let (a, b) = (Tensor::<u8, _>::new(layout!(4:1)), Tensor::<u8, _>::new(layout!(5:1)));
    strida::ops::zip((&a, &b));
}
