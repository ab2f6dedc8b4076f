use strida::prelude::*;

fn main() {
    let a = layout!((4, 8):(8, 1));
    let _ = a[(1, 2)];
}
