use strida::prelude::*;

fn main() {
    let _: Layout![(4, 8):(8, 1)] = col_major(shape!(4, 8));
}
