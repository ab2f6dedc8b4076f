use strida::prelude::*;

fn main() {
    let n: i32 = 4;
    layout!((n, 8):(8, 1));
}
