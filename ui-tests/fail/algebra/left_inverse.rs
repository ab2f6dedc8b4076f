use strida::prelude::*;

fn main() {
    layout!((3, 2):(2, 7)).left_inverse();
}
