use strida::prelude::*;

fn main() {
    let m = 4;
    layout!((2 * m):1);
}
