use strida::prelude::*;

fn main() {
    assert!(layout!((2, 6):(1, 2)) == layout!(12:1));
}
