use strida::prelude::*;

fn main() {
    row_major(shape!(4294967296, 4294967296));
}
