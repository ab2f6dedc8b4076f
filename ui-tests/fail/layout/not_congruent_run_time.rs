use strida::prelude::*;

fn main() {
    let (m, n) = (4, 8);
    layout!((m, n):(1, m, m * n));
}
