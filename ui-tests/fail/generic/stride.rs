use strida::prelude::*;

fn build<S: Shape, D: Stride>(shape: S, stride: D) {
    Layout::new(shape, stride);
}

fn main() {}
