use strida::prelude::*;

fn first<S: Shape, D: Stride>(layout: Layout<S, D>) {
    layout.compose(shape!(2));
}

fn main() {
    first(layout!(8:1));
}
