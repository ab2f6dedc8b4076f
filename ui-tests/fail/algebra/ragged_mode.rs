use strida::prelude::*;

fn main() {
    layout!((1080, 1920):(1920, 1)).zipped_divide(shape!(64, 64));
}
