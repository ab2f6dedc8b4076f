use strida::prelude::*;

fn main() {
    layout!(((2, 2, 2), 8):((1, 2, 4), 8)).zipped_divide((.., shape!(4)));
}
