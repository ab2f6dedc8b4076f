use strida::prelude::*;

fn main() {
    layout!(((2, 4), 8):((1, 2), 8)).slice((1..3, ..));
}
