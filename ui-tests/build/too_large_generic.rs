use strida::prelude::*;

fn size<S: Shape>(shape: S) -> usize {
    row_major(shape).size()
}

fn main() {
    size(shape!(4294967296, 4294967296));
}
