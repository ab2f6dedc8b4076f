use strida::prelude::*;

fn main() {
    let tiler = layout!(4:1);
    layout!(8:1).logical_divide(&tiler);
}
