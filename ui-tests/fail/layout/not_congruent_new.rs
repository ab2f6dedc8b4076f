use strida::prelude::*;

fn main() {
    Layout::new(shape!(4, 8), shape!(1, 4, 32));
}
