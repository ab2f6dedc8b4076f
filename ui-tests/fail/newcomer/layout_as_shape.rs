use strida::prelude::*;

fn main() {
    row_major(layout!((4, 8):(8, 1)));
}
