use strida::prelude::*;

fn main() {
    let n = 8;
    layout!(({ n }, 4):(1, 8));
}
