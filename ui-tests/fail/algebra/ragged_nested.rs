use strida::prelude::*;

fn main() {
    layout!(((3, 5), 8):((1, 4), 32)).zipped_divide((layout!(4:1), ..));
}
