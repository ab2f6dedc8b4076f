use strida::prelude::*;

fn main() {
    layout!((8, 8):(8, 1)).zipped_divide(shape!(2, 2, 2));
}
