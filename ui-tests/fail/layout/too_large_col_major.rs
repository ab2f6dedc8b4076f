use strida::prelude::*;

fn main() {
    try_col_major(shape!(4294967296, 4294967296));
}
